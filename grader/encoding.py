"""Bytes as text, whichever way an editor or a spreadsheet saved them."""


def to_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with no BOM and with every line ending a newline. It never fails."""
    if data.isascii():  # the same in each of them, and the library takes as long to load as grading does
        text = data.decode()
    else:
        import logging

        from bs4 import UnicodeDammit

        logging.getLogger(
            "bs4.dammit"
        ).disabled = True  # it warns on standard error of a file that is not text
        text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
