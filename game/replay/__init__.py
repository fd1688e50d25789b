"""A run of a scene: playing it, recording it, going back, and looking ahead."""
