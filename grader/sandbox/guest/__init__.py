"""The student's side. It never holds a test, and their code can alter all of it once that has run."""
