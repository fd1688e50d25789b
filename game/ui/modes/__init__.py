"""What the window is being used for: free play, a deck, a student's file or the game."""
