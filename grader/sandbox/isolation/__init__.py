"""The boundary itself: what a process may reach, and how each platform holds it to that."""
