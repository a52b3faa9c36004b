"""Sets the local time by choosing a time zone, so that no test waits for the clock or races it."""

import datetime
import os
import time

_NOON_ZONE = (datetime.datetime.now(datetime.UTC).hour - 1) % 24 - 11
"""How many hours behind UTC it was noon when the run began: from -11 to 12."""


def set_hour(hour):
    """Make it about that hour of the day on which the run began. From 24 on it is the next day."""
    os.environ["TZ"] = f"TEST{_NOON_ZONE - (hour - 12):+}"
    time.tzset()
