"""`grade serve`."""

import time
from contextlib import suppress

import click

from grader.cli import options
from grader.practice.course import Course

_USUAL_PORT = 8765  # a browser keeps drafts by port, so the same one is tried each time


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), help="Default: 8765, or any free port if that is taken."
)
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
@options.course
@options.trust
def command(course: Course, port: int | None, browser: bool, trust: bool) -> None:
    """Open the lessons and problems in your browser.

    The page is served to this machine only, and shares its progress with the terminal.
    """
    from grader.web.checks import Checks  # late, since `grade --help` needs no Flask
    from grader.web.loopback import LoopbackServer
    from grader.web.pages import make_app

    options.warn("\n".join(course.faults))
    checks = Checks(trust)
    server = LoopbackServer(make_app(course, checks), port, _USUAL_PORT)
    with suppress(KeyboardInterrupt):
        click.echo(f"Open {server.address}\nKeep that address to yourself: it can run code. Ctrl-C stops.")
        checks.warm_up()
        server.start(browser)
        while True:
            time.sleep(60)
