"""What SymPy is asked, in a child process with a time limit."""
