"""report.html: one page about a class, which fetches nothing.

To add a section, write a template in `templates/sections/` and include it from `templates/report.html`. It
sees `overview` and `book`. Whatever it prints is escaped and made printable, so it may print students' words.
"""

import hashlib
import statistics
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.reports.gradebook import number
from grader.reports.overview import Overview
from grader.reports.plain_text import count, percent, printable, shorten
from grader.result import Status

_TEMPLATES = Path(__file__).parent / "templates"
_BINS = 10
_ROUNDING = 1e-9  # so that a share of 0.7 falls in the bin that starts at 70%


def class_report(overview: Overview) -> Iterator[str]:
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    template = _environment().get_template("report.html")
    return template.generate(
        overview=overview,
        book=overview.book,
        style=Markup((_TEMPLATES / "report.css").read_text("utf-8")),
        script=Markup(script),
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["Status"] = Status
    environment.filters |= {
        "binned": _binned,
        "counted": count,
        "mean": statistics.fmean,
        "median": statistics.median,
        "percent": percent,
        "points": _points,
        "shorten": shorten,
        "thousands": "{:,}".format,
    }
    return environment


def _printable(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return printable(str(value)) if is_text else value


def _binned(shares: list[float]) -> list[int]:
    """How many shares fall in each tenth. Full marks count with the last."""
    bins = [0] * _BINS
    for share in shares:
        bins[min(int(share * _BINS + _ROUNDING), _BINS - 1)] += 1
    return bins


def _points(score: float | None) -> str:
    return "" if score is None else number(round(score, 2))
