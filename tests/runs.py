"""How many inputs a property is tried on: a few in `make test`, and all in `.ci/run`."""

import os

IS_CI = bool(os.environ.get("CI"))


def runs(*, quick, full):
    """Give the number of seeds, examples or attempts for this run."""
    return full if IS_CI else quick


def share(inputs, turn, turns):
    """Give all the inputs in a full run. A quick run shares them out among some turns."""
    return list(inputs) if IS_CI else list(inputs)[turn::turns]
