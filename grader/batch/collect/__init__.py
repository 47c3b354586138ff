"""From a download to each student's answers. `matching.collect` is the way in."""
