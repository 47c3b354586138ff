"""Bytes as text, whichever way an editor or a spreadsheet saved them."""


def to_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with no BOM and with every line ending a newline. It never fails."""
    try:  # the library tries this first too, and loading it takes as long as grading an answer
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        import logging

        from bs4 import UnicodeDammit

        # It warns on standard error of a file that is not text.
        logging.getLogger("bs4.dammit").disabled = True
        text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
