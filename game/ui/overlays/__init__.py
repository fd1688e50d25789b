"""Whatever opens over the window and takes the keys: the menu, help, lists and prompts."""
