"""The 8-bit arithmetic. It can overflow only on some processors, so one test feigns that it does."""

import pytest

from grader.prose import runtime

pytest.importorskip("onnxruntime")


def test_the_largest_products_are_exact_on_this_processor():
    assert runtime.is_exact(runtime.open_network(runtime.PROBE))


def test_the_exact_mode_is_exact():
    assert runtime.is_exact(runtime.open_session(runtime.PROBE, exact_mode=True))


@pytest.mark.parametrize("overflows", [True, False])
def test_the_slower_mode_is_used_only_where_products_overflow(monkeypatch, overflows):
    monkeypatch.setattr(runtime, "is_exact", lambda probe: not overflows)
    options = runtime.open_network(runtime.PROBE).get_session_options()
    if overflows:
        assert options.get_session_config_entry("session.x64quantprecision") == "1"
    else:
        with pytest.raises(RuntimeError):
            options.get_session_config_entry("session.x64quantprecision")


def test_the_shipped_probe_is_the_one_in_the_source():
    import onnx

    from grader.prose.convert import overflow_probe

    assert onnx.load(runtime.PROBE) == overflow_probe()
