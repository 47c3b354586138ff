"""From typed text to a tree. `reader` is the way in, and refuses whatever it cannot read whole."""
