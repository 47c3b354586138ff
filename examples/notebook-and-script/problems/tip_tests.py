from grader.testing import check


@check(visible=True)
def test_usual_tip(submission):
    """Adds 10%."""
    run = submission.run(input="50\n4\n")
    assert run.stdout.endswith("Each pays 13.75\n") and run.returncode == 0


def test_chosen_tip(submission):
    """Takes the percentage from its argument."""
    assert submission.run(20, input="10\n1\n").stdout.endswith("Each pays 12.00\n")


def test_nobody(submission):
    """Refuses to share among nobody."""
    run = submission.run(input="50\n0\n")
    assert run.returncode == 1 and "Traceback" not in run.stderr, (
        "Check the number of people, and exit with 1."
    )
