"""The page of `grade review --web`."""
