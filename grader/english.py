"""What more than one reader of typed answers needs to know about English."""

import re

# Words that deny a statement. "No" and "none" are left out, since they also count things: "no. of heads".
NEGATION = re.compile(
    r"\b(?:not|never|neither|nor|cannot|\w+n['’]t|(?:do|does|is|wo|ca)nt)\b", flags=re.IGNORECASE
)
