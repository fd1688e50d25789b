"""The length of a frame. Simulated time never looks at a real clock."""

FPS = 60
FRAME_SECONDS = 1 / FPS
