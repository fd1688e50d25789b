"""What moves a world's bodies: each rule is a few lines, with its constants."""
