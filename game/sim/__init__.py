"""What a scene is: its constants, measures, inputs and canvas."""
