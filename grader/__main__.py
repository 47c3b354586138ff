"""The `grade` command."""

import gc
import os
import sys


def main() -> None:
    one_file_of_code = any(argument.lower().endswith((".py", ".ipynb")) for argument in sys.argv[1:])
    if one_file_of_code:
        # Let the sandbox load numpy on another core while this process loads the rest.
        from grader.sandbox.host import launch

        launch.warm_up()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin on that core
    gc.set_threshold(500_000)  # importing makes many objects and no garbage
    from grader.cli.main import cli

    try:
        cli(prog_name="grade")
    except SystemExit as done:
        if one_file_of_code and isinstance(done.code, int):
            # Unloading numpy takes as long as grading did. No output is lost: every print is flushed.
            launch.shut_down(wait=False)
            os._exit(done.code)
        raise
    finally:
        gc.freeze()  # so that exiting does not walk every object that was imported


if __name__ == "__main__":
    main()
