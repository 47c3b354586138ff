"""What was typed into a platform's text box, out of the web page that the platform wraps it in."""

import re
import textwrap
from html.parser import HTMLParser

_UNSEEN = ("title", "style", "script", "h1")  # Canvas puts the assignment and the student's name in h1
_BLOCKS = ("p", "div", "br", "li", "tr", "pre", "h2", "h3", "h4")
_OPENING = {"sup": "^(", "sub": "_", "td": " "} | dict.fromkeys(_BLOCKS, "\n")  # or x² would be read as x2
_CLOSING = {"sup": ")"} | dict.fromkeys(_BLOCKS, "\n")


def page_text(text: str) -> str:
    if not re.search(r"(?i)</(p|div|body|pre)>|<br", text):
        return text
    page = _Page()
    page.feed(text)
    page.close()
    lines = "".join(page.pieces).replace("\xa0", " ").split("\n")
    return textwrap.dedent("\n".join(line.rstrip() for line in lines if line.strip()))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.inside: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.inside.add(tag)
        formula = dict(attrs).get("data-equation-content")  # Canvas's equation editor leaves an image
        self.pieces.append(formula or _OPENING.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self.inside.discard(tag)
        self.pieces.append(_CLOSING.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if self.inside.isdisjoint(_UNSEEN):
            self.pieces.append(data if "pre" in self.inside else re.sub(r"\n\s*", "\n", data))
