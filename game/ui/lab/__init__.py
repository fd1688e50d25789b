"""The laboratory: a scene with its constants, its timeline and its instruments."""
