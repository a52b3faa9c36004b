"""How long the random tests run: briefly in `make test`, and in full in `.ci/run`."""

import os

IS_CI = bool(os.environ.get("CI"))


def runs(*, quick, full):
    """Give the number of seeds, examples or attempts for this run."""
    return full if IS_CI else quick
