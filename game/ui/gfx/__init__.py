"""Drawing in pixels: colours, text, shapes, sprites and widgets."""
