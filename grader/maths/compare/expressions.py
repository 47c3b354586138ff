"""Whether two expressions have the same value everywhere: refuted at points, then confirmed."""

from collections.abc import Callable
from typing import Any

from grader.maths.compare import breakpoints, evidence
from grader.maths.compare.setting import FEW_POINTS, SAME, UNDECIDED, Comparison, Setting
from grader.maths.compare.trial import Trial, start_trial
from grader.maths.tree import Node, functions_in
from grader.maths.values import scalars

ENOUGH_POINTS = 6
CONFIRMING_DIGITS = 400
_PIECEWISE_POINTS = 24
_SEARCHED_POINTS = 200  # for a formula that has a value at few of them
_NOT_SMOOTH = {"gcd", "lcm", "atan"}

Ask = Callable[..., Any]
"""Runs a job of `cas.jobs`, by name, under the symbols and the time that a comparison has."""


def compare_expressions(trial: Trial, ask: Ask) -> Comparison:
    """Raises MeaningError if the answer has no value at any point, and TooLargeError past the limits."""
    expected, answer, setting = trial.expected, trial.answer, trial.setting
    boundaries = breakpoints.boundaries(expected) | breakpoints.boundaries(answer)
    is_smooth = not boundaries and not _NOT_SMOOTH & (functions_in(expected) | functions_in(answer))
    if refuted := _refute_by_sampling(trial, is_smooth):
        return refuted
    regions = SAME
    if setting.is_scalar and not setting.is_complex and (unseen := _unseen(boundaries, trial)):
        found = ask("compare_regions", expected, answer, unseen, trial.up_to, trial.variable)
        regions = Comparison(*found) if found else UNDECIDED
    if regions.same is False:
        return regions
    if trial.doubt:
        return trial.doubt
    if regions.same and evidence.samples_suffice(setting):
        return _confirm(trial, ask)
    if ask("is_zero", trial.difference()):
        return SAME
    return regions if regions.same is None else UNDECIDED


def _refute_by_sampling(trial: Trial, is_smooth: bool) -> Comparison | None:
    setting = trial.setting
    if refuted := trial.refute(setting.points(FEW_POINTS if is_smooth else _PIECEWISE_POINTS)):
        return refuted
    if trial.off_the_reals and (refuted := trial.refute(setting.points(_SEARCHED_POINTS, "halves"))):
        return refuted
    enough = ENOUGH_POINTS if setting.symbols else 1
    if len(trial.agreed) < enough and (refuted := trial.refute(setting.points(_SEARCHED_POINTS))):
        return refuted
    has_integers = any(symbol.domain in ("integer", "natural") for symbol in setting.symbols)
    if has_integers and (refuted := trial.refute(setting.points(_PIECEWISE_POINTS, "wholes"))):
        return refuted
    if trial.agreed:
        return None
    if trial.too_large and not trial.off_the_reals:
        raise trial.too_large
    return trial.off_the_reals or trial.unusable


def _unseen(boundaries: set[Node], trial: Trial) -> list[Node]:
    """The boundaries, unless the points so far are sure to have met every region that they make."""
    setting = trial.setting

    def is_positive(name: str) -> bool:
        if name in setting.shown:
            return setting.domain_of(name) in ("positive", "natural")
        return name != "i"

    crossed = sorted(one for one in boundaries if not breakpoints.is_positive(one, is_positive))
    shared = breakpoints.boundaries(trial.expected) & breakpoints.boundaries(trial.answer)
    match crossed:
        case [only] if only in shared and is_seen_to_change_sign(only, setting):
            return []
    return crossed


def is_seen_to_change_sign(boundary: Node, setting: Setting) -> bool:
    free = Setting([boundary], setting.symbols, setting.domain, ())
    signs = {value > 0 for value in free.values(boundary) if value and scalars.is_real(value)}
    return signs == {True, False}


def _confirm(trial: Trial, ask: Ask) -> Comparison:
    """Agreement to 160 digits at a patternless point, with no term lost to rounding; else SymPy's proof."""
    with scalars.precision(CONFIRMING_DIGITS):
        fine = start_trial(trial.expected, trial.answer, trial.setting, trial.up_to, trial.variable)
        for point in (*trial.setting.points(ENOUGH_POINTS, "fine"), *trial.agreed[:ENOUGH_POINTS]):
            agreed, lost = len(fine.agreed), scalars.current.lost_terms
            if refuted := fine.refute([point]):
                return refuted
            if len(fine.agreed) > agreed and scalars.current.lost_terms == lost:
                return SAME
    return SAME if ask("is_zero", trial.difference()) else UNDECIDED
