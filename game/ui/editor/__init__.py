"""The editor: a palette, tools for the mouse, and a panel of cards."""
