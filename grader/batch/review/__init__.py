"""What people decide about marks, and how it is laid over what the grader found."""
