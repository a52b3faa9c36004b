"""Starts real processes quickly, by forking them from one that has loaded the libraries."""

import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path

from scorekeeper.__main__ import main

SCOREKEEPER = (sys.executable, "-m", "scorekeeper")
TIMEOUT_SECONDS = 120

_FORKS = multiprocessing.get_context("forkserver")
_PRELOADED = ("cli.app", "api", "scorebook.opening", "table_mode.loop", "web.server")
_FORKS.set_forkserver_preload(["alembic.command", *(f"scorekeeper.{each}" for each in _PRELOADED)])


class Process:
    """A running command, with as much of `subprocess.Popen` as the tests use.

    Each of its streams is a file descriptor, or else a new pipe.
    """

    def __init__(self, command, env=os.environ, stdin=None, stdout=None, stderr=None):
        ends = _ends(stdin, "w"), _ends(stdout, "r"), _ends(stderr, "r")
        (self.stdin, self.stdout, self.stderr), theirs = zip(*ends, strict=True)
        self._child = _FORKS.Process(target=_run, args=(command, dict(env), Path.cwd(), theirs))
        self._child.start()
        for end in theirs:
            end.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.communicate()

    @property
    def returncode(self):
        return self._child.exitcode

    def send_signal(self, number):
        os.kill(self._child.pid, number)

    def kill(self):
        self._child.kill()

    def wait(self):
        self._child.join(TIMEOUT_SECONDS)
        assert self.returncode is not None
        return self.returncode

    def communicate(self):
        """End its input, wait for it, and give the rest of its output and of its errors."""
        if self.stdin:
            self.stdin.close()
        with ThreadPoolExecutor() as pool:
            printed = pool.map(_read_and_close, (self.stdout, self.stderr))
            try:
                self.wait()
            finally:
                self.kill()
            return tuple(printed)


def _ends(descriptor, mode):
    """Give our end of a stream, if it is a pipe, and the child's."""
    if descriptor is not None:
        return None, Connection(os.dup(descriptor))
    reader, writer = os.pipe()
    ours, theirs = (writer, reader) if mode == "w" else (reader, writer)
    return os.fdopen(ours, mode, encoding="utf-8"), Connection(theirs)


def _read_and_close(stream):
    if stream is None:
        return None
    with stream:
        return stream.read()


def _run(command, env, folder, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    if os.isatty(0):
        os.login_tty(0)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    # A run in the background ignores Ctrl-C, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if tuple(command[: len(SCOREKEEPER)]) != SCOREKEEPER:
        os.execvp(command[0], command)
    time.tzset()
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, encoding="utf-8", closefd=False)
    sys.argv = ["scorekeeper", *command[len(SCOREKEEPER) :]]
    sys.exit(main())
