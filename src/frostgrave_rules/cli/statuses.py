"""Exit statuses."""

FAILED, BAD_INPUT = 1, 2
# What a shell reports for a program that these signals end.
INTERRUPTED, PIPE_CLOSED = 130, 141


def of_run(stopped: str, failures: tuple[object, ...]) -> int:
    """For many games or campaigns."""
    from frostgrave_rules.play import jobs

    return INTERRUPTED if stopped == jobs.INTERRUPTED else FAILED if failures else 0
