"""The world on screen: the camera, the scene's canvas, and the instruments drawn over it."""
