import pytest

from tests.terminal import Terminal


@pytest.fixture
def terminal(sk):
    opened = []

    def open_terminal(*arguments, **options):
        opened.append(Terminal(sk, *arguments, **options))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.process.close(force=True)
