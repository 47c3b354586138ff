"""`grade export student`: a bank with no keys. `student_bank` is the way in."""
