"""What every template can use. Whatever one prints is escaped and made printable, so it may be a student's."""

import statistics
from functools import cache, lru_cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.reports import feedback
from grader.reports.gradebook import number
from grader.reports.plain_text import count, marks, percent, printable
from grader.reports.verdicts import look_of, without_repeats
from grader.result import Status

_TEMPLATES = Path(__file__).parent / "templates"
_BINS = 10
_ROUNDING = 1e-9  # so that a share of 0.7 falls in the bin that starts at 70%


def inlined(*names: str) -> Markup:
    """Our own style sheets or script, for a page that fetches nothing."""
    return Markup("".join((_TEMPLATES / name).read_text("utf-8") for name in names))


@cache
def environment() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        auto_reload=False,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.globals |= {"Status": Status, "look_of": look_of, "marks": marks}
    jinja.filters |= {
        "binned": _binned,
        "counted": count,
        "mean": statistics.fmean,
        "median": statistics.median,
        "percent": percent,
        "points": points,
        "thousands": "{:,}".format,
        "verdict": feedback.verdict,
        "without_repeats": without_repeats,
    }
    return jinja


def _printable(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return printable(str(value)) if is_text else value


def _binned(shares: list[float]) -> list[int]:
    """How many shares fall in each tenth. Full marks count with the last."""
    bins = [0] * _BINS
    for share in shares:
        bins[min(int(share * _BINS + _ROUNDING), _BINS - 1)] += 1
    return bins


@lru_cache(maxsize=1024)
def points(score: float | None) -> str:
    return "" if score is None else number(round(score, 2))
