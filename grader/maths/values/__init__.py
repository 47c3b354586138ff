"""What a tree is worth at a point, exactly or to many digits."""
