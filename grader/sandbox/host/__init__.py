"""The trusted side: starts and watches the student's process, and distrusts every byte that comes back."""
