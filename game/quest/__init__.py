"""Dragon Master: a campaign whose levels are scenes."""
