"""Grading the collected answers, here or on a cluster. `class_run.Batch` is the way in."""
