"""What differs on a student's own laptop, imitated here."""

import subprocess
import sys
import urllib.request

import click.core
import pytest

from grader.cli.main import cli as command
from grader.reports import shell

pytestmark = pytest.mark.usefixtures("small_bank")


def grade_after(setup, *args):
    return [sys.executable, "-c", f"{setup}\nfrom grader.__main__ import main\nmain()", *args]


@pytest.mark.parametrize(("args", "code"), [(["b2", "It is about the mean."], 3), (["doctor"], None)])
def test_without_onnxruntime_text_goes_to_review_with_the_reason(args, code):
    absent = "import sys; sys.modules['onnxruntime'] = sys.modules['onnx'] = None"
    done = subprocess.run(grade_after(absent, *args), capture_output=True, encoding="utf-8")
    assert "needs onnxruntime" in " ".join(done.stdout.split()) and not done.stderr
    assert code in (None, done.returncode)


def test_a_star_is_not_matched_against_the_folder_on_windows(monkeypatch, tmp_path, capsys):
    (tmp_path / "29-notes-149").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", type(sys)("os"))
    vars(click.core.os).update(vars(sys.modules["os"]), name="nt")
    monkeypatch.setattr(sys, "argv", ["grade", "a1", "29*149", "--json"])
    with pytest.raises(SystemExit) as done:
        command.main()
    assert done.value.code == 0, capsys.readouterr()


def test_a_suggested_command_has_quotes_that_cmd_takes(monkeypatch):
    monkeypatch.setattr(shell.sys, "platform", "win32")
    line = shell.command_line("grade", r"C:\work\a.py", r"my work\R&D.py", "--watch")
    assert line == r'grade C:\work\a.py "my work\R&D.py" --watch'


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(tmp_path):
    registry = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    serve = grade_after(registry, "serve", "--no-browser", "--port", "0")
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{address}static/problem.js") as response:
                assert response.headers.get_content_type() == "text/javascript"
        finally:
            server.kill()
