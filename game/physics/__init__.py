"""The mathematics of motion. It needs no scene, no window and no other package."""
