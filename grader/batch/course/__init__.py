"""What lasts beyond one folder of answers: the assignment, its roster and deadline, and the term's table."""
