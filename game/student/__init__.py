"""Loading, watching and explaining a student's file."""
