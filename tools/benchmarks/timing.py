"""Timing whole commands, and keys at a real pseudo-terminal."""

import os
import shlex
import subprocess
import sys
import time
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


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def once(command):
    """Run a command, which may begin with NAME=VALUE words, and must succeed."""
    words, environment = shlex.split(command), dict(os.environ)
    while "=" in words[0]:
        name, _, environment[name] = words.pop(0).partition("=")
    spawner = [sys.executable, "-S", "-c", _SPAWNER, BIN / words[0], *words[1:]]
    done = subprocess.run(spawner, env=environment, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    seconds, peak = done.stdout.split()
    return Cost(float(seconds), int(peak) / _RSS_UNITS_IN_A_MB)


def race(commands, rounds, before_each=lambda: None):
    """The best time and peak memory of each. They take turns, and noise only ever adds time."""
    costs = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            before_each()
            costs[name].append(once(command))
    return {
        name: Cost(min(c.seconds for c in runs), max(c.megabytes for c in runs))
        for name, runs in costs.items()
    }


def at_the_table(database, line, hands, lang="en"):
    """Seconds from each key to its redraw, and from each Enter to the next prompt's toolbar."""
    table = pexpect.spawn(
        str(BIN / "scorekeeper"),
        ["--db", database, "--lang", lang, "play"],
        env=os.environ | {"TERM": "xterm"},
        dimensions=(40, 80),
    )
    table.delaybeforesend = table.delayafterread = None
    keys, enters = [], []
    # prompt_toolkit shows the cursor again as the last step of every redraw.
    redrawn, next_prompt = rb"\x1b\[\?25h", rb"( \d+|Cat)>.*\xe2\x94\x80.*\x1b\[\?25h"
    table.expect(next_prompt)
    for _ in range(hands):
        for key in f"{line}\r":
            time.sleep(0.02)
            start = time.perf_counter()
            table.send(key)
            table.expect(next_prompt if key == "\r" else redrawn)
            (enters if key == "\r" else keys).append(time.perf_counter() - start)
    table.close()
    return keys, enters
