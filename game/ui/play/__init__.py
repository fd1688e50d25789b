"""Dragon Master: what is shown round a level, and between levels."""
