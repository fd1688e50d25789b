"""What a scene is, and how a run of it is stepped, recorded and replayed."""
