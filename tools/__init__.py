"""Development tools. Run each from the project's folder, as in: python -m tools.benchmark."""
