"""What is read from and written to disk: setups, worlds, decks, settings, progress, reports."""
