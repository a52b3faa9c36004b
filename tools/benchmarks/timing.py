"""Timing whole commands, and keys at a real pseudo-terminal."""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import pexpect

BIN = Path(sys.executable).parent
# A child's peak memory starts from its parent's, so a small process does the spawning.
_SPAWNER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_RSS_UNITS_IN_A_MB = 2**20 if sys.platform == "darwin" else 2**10


# prompt_toolkit shows the cursor again as the last step of every redraw.
_REDRAWN, _NEXT_PROMPT = rb"\x1b\[\?25h", rb"( \d+|Cat)>.*\xe2\x94\x80.*\x1b\[\?25h"
ROUNDS, FEW_ROUNDS = 9, 4
misses = []
"""The measures that have missed their targets so far."""


class Cost(NamedTuple):
    """A cost is the seconds that each run of a command took, and the most memory of any."""

    times: list[float]
    megabytes: float


def report(measure, value, most=None, detail=""):
    if most is not None and value > most:
        misses.append(measure)
        detail += " MISSED"
    figure = f"{value:.{0 if value >= 50 or isinstance(value, int) else 2}f}"
    print(f"| {measure} | {figure} | {'' if most is None else most} | {detail} |", flush=True)


def ratio(measure, cost, peer, most=None):
    """Report the median of each round's own ratio, for two commands of one race.

    A shared machine's speed drifts by half within a minute. The runs of one round drift together,
    whereas the best run of each command may come from different moments.
    """
    ratios = (own / other for own, other in zip(cost.times, peer.times, strict=True))
    report(measure, statistics.median(ratios), most, _medians(cost.times, peer.times))


def ratio_of_medians(measure, times, peer_times, most):
    """Report the ratio of two lists of seconds that were not taken in rounds."""
    value = statistics.median(times) / statistics.median(peer_times)
    report(measure, value, most, _medians(times, peer_times))


def _medians(*lists):
    return " to ".join(f"{statistics.median(times) * 1000:.0f} ms" for times in lists)


def once(command):
    """Run a command, which may begin with NAME=VALUE words, and must succeed."""
    words, environment = shlex.split(command), dict(os.environ)
    while "=" in words[0]:
        name, _, environment[name] = words.pop(0).partition("=")
    spawner = [sys.executable, "-S", "-c", _SPAWNER, BIN / words[0], *words[1:]]
    done = subprocess.run(spawner, env=environment, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    seconds, peak = done.stdout.split()
    return Cost([float(seconds)], int(peak) / _RSS_UNITS_IN_A_MB)


def race(commands, rounds, before_each=lambda: None):
    """Run the commands in turn for so many rounds, and give the cost of each."""
    costs = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            before_each()
            costs[name].append(once(command))
    return {
        name: Cost([run.times[0] for run in runs], max(run.megabytes for run in runs))
        for name, runs in costs.items()
    }


def at_the_table(database, line, hands, lang="en"):
    """Give the seconds from each key to its redraw, and from each Enter to the next toolbar."""
    keys, enters = [], []
    with _table_mode(database, lang) as table:
        for key in f"{line}\r" * hands:
            (enters if key == "\r" else keys).append(_press(table, key))
    return keys, enters


def enter_times(database, line, hands, lang="en"):
    """Give the seconds for each Enter alone. The rest of each line is typed at once."""
    with _table_mode(database, lang) as table:
        return [_enter(table, part) for part in line.split("\r") * hands]


def enter_times_in_turn(database, lines, hands):
    """Time Enter on a line for each language. They take turns, so that noise falls on all alike."""
    enters = {lang: [] for lang in lines}
    with ExitStack() as stack:
        tables = {
            lang: stack.enter_context(_table_mode(shutil.copy(database, f"{lang}.db"), lang))
            for lang in lines
        }
        for lang in [*lines] * hands:
            enters[lang].append(_enter(tables[lang], lines[lang]))
    return enters


def _enter(table, line):
    table.send(line)
    # Wait until the last redraw is over.
    while table.expect([_REDRAWN, pexpect.TIMEOUT], timeout=0.05) == 0:
        pass
    return _press(table, "\r")


@contextmanager
def _table_mode(database, lang):
    with pexpect.spawn(
        str(BIN / "scorekeeper"),
        ["--db", database, "--lang", lang, "play"],
        env=os.environ | {"TERM": "xterm"},
        dimensions=(40, 80),
    ) as table:
        table.delaybeforesend = table.delayafterread = None
        table.expect(_NEXT_PROMPT)
        yield table


def _press(table, key):
    time.sleep(0.02)
    start = time.perf_counter()
    table.send(key)
    table.expect(_NEXT_PROMPT if key == "\r" else _REDRAWN)
    return time.perf_counter() - start
