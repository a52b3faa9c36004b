"""A one-line prompt with a toolbar under it. It leaves the scrollback alone."""

import asyncio
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import pairwise
from typing import Protocol

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.utils import is_dumb_terminal
from rich.text import Text

from scorekeeper.core.messages import tr
from scorekeeper.core.text import normalise, printable, quoted, unmarked
from scorekeeper.core.words import is_no, is_yes, quote
from scorekeeper.views import screen
from scorekeeper.views.terminal.layout import GAP, Lines, as_shown, flow, size

Toolbar = Callable[[str, int], Lines]
"""A function that gives the toolbar's lines, from what is typed and the width."""
Vocabulary = Callable[[Sequence[str]], Sequence[str]]
"""A function that gives what Tab may offer, from the words before the one being typed."""

_STYLES = {
    "bold": "bold",
    "green": "ansigreen",
    "yellow": "ansiyellow",
    "cyan": "ansicyan",
    "dim": "ansibrightblack",
}
_MOST_CHOICES = 24
_ENTER = (Keys.ControlM, Keys.ControlJ)
_CONTINUATIONS = " ,"
"""The keys that continue a line which has come back, since no new line begins with them."""
_NUMBER_KEYS = "0123456789+-"
_POLL_SECONDS = 0.15
_NEXT_KEY_SECONDS = 0.4


class Live(Protocol):
    """Something that the prompt polls, because it may change while a line is being typed."""

    def has_changed(self) -> bool: ...

    def catch_up(self) -> None: ...

    def begin_line(self) -> None: ...


class Prompt(Completer):
    """Reads lines from the terminal, with history, completion and a toolbar."""

    def __init__(self) -> None:
        # Asking where the cursor is costs a round trip, and the toolbar needs none.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._history = InMemoryHistory()
        self._dumb = is_dumb_terminal()
        self._echoed = ""
        self._instant = ""
        self._instant_answer = ""
        """The `y` or `n` that ended the last line without Enter, if one did."""
        self._label: Callable[[], str] = str
        self._live: Live | None = None
        self._returned = False
        """Whether the text is a line that came back, and no key has been pressed since."""
        self._toolbar: Toolbar | None = None
        self._vocabulary: Vocabulary = lambda before: ()
        self._buffer = Buffer(completer=self, history=self._history, multiline=False)
        label = BeforeInput(lambda: [("bold", unmarked(self._label()))])
        line = Window(
            BufferControl(self._buffer, [label]), wrap_lines=True, dont_extend_height=True
        )
        toolbar = Window(
            FormattedTextControl(self._toolbar_text), wrap_lines=True, dont_extend_height=True
        )
        self._app: Application[str] = Application(
            Layout(HSplit([line, ConditionalContainer(toolbar, ~is_done)])),
            key_bindings=self._keys(),
            output=DummyOutput() if self._dumb else None,
        )
        if self._dumb:
            self._buffer.on_text_changed += self._echo
        self._buffer.on_text_changed += self._begin_if_empty
        self._app.key_processor.after_key_press += self._touch

    def holding_the_keyboard(self) -> AbstractContextManager[None]:
        """Keep the terminal raw between prompts too.

        Ctrl-C then cannot fall between a commit and its confirmation.
        """
        return self._app.input.raw_mode()

    def read(
        self,
        label: str | Callable[[], str],
        text: str = "",
        toolbar: Toolbar | None = None,
        vocabulary: Vocabulary | None = None,
        *,
        returned: bool = False,
        instant: str = "",
        live: Live | None = None,
    ) -> str:
        """Read one line. Ctrl-D raises EOFError, and so does Ctrl-C unless it has a line to clear.

        The line begins as `text`. If that was `returned` after a refusal it may not have been
        noticed, so a new line typed at once replaces it. Only a number is added, if the text ends
        in a space. A first key that is one of `instant` needs no Enter.
        """
        if text:
            self.drop_typed_ahead()
        self._label = partial(str, label) if isinstance(label, str) else label
        self._toolbar, self._returned = toolbar, returned and bool(text)
        self._instant, self._live = instant, live
        self._vocabulary = vocabulary or (lambda before: ())
        key, self._instant_answer = self._instant_answer, ""
        typed = self._run(text)
        # Someone who types `yes` slowly has answered with its first key, and the rest is no line.
        if key and typed and (is_yes(key + typed) or is_no(key + typed)):
            self._returned = returned and bool(text)
            return self._run(text)
        return typed

    def _run(self, text: str) -> str:
        self._buffer.reset(Document(unmarked(text)))
        if not self._dumb:
            return self._app.run(pre_run=self._watch)
        self._echo()
        try:
            return self._app.run()
        finally:
            self._echoed = ""
            print(flush=True)

    def _watch(self) -> None:
        if self._live:
            self._app.create_background_task(self._follow(self._live))

    async def _follow(self, live: Live) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if live.has_changed():
                await run_in_terminal(live.catch_up)
                self._begin_if_empty()
                self._app.invalidate()

    def _begin_if_empty(self, sender: object = None) -> None:
        if self._live and not self._buffer.text:
            self._live.begin_line()

    def _echo(self, sender: object = None) -> None:
        """Show the line on a terminal that knows no escape codes, and so gets no toolbar."""
        line = printable(self._label() + self._buffer.text)
        kept = len(os.path.commonprefix([line, self._echoed]))  # noqa: RUF071 (not paths)
        print("\b \b" * size(self._echoed[kept:]) + line[kept:], end="", flush=True)
        self._echoed = line

    def drop_typed_ahead(self) -> None:
        """Set aside lines that were typed before a refusal or a question could be seen."""
        keyboard = self._app.input
        keys = get_typeahead(keyboard)
        while more := keyboard.read_keys():
            keys += more
        end = max((at + 1 for at, key in enumerate(keys) if key.key in _ENTER), default=0)
        store_typeahead(keyboard, keys[end:])
        typed = "".join(key.data for key in keys[:end])
        self.set_aside([line for line in typed.splitlines() if line.strip()])

    def set_aside(self, lines: Sequence[str]) -> None:
        """Put lines that did not run into the history, and say so."""
        for line in lines:
            self.remember(line)
        if lines:
            screen.complain(
                tr(
                    "Typed ahead, and did not run: {lines:and}. Up recalls.",
                    lines=map(quoted, lines),
                )
            )

    def remember(self, line: str) -> None:
        """Add a line to those that Up recalls."""
        self._history.append_string(unmarked(line))

    def _touch(self, sender: object) -> None:
        self._returned = False

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        typed = document.text_before_cursor
        if typed.count('"') % 2:
            start = typed.rindex('"')
        else:
            start = max(typed.rfind(" "), typed.rfind(",")) + 1
            # In Ann+Cat each name is completed by itself, but +A:high is one word.
            start = max(start, typed.rfind("+", start + 1) + 1)
        word = normalise(typed[start:].lstrip('"'))
        for choice in dict.fromkeys(map(unmarked, self._vocabulary(typed[:start].split()))):
            if normalise(choice).startswith(word):
                yield Completion(quote(choice) if " " in choice else choice, start - len(typed))

    def _keys(self) -> KeyBindings:
        keys, buffer = KeyBindings(), self._buffer
        empty = Condition(lambda: not buffer.text)

        @keys.add("enter")
        def accept(event: KeyPressEvent) -> None:
            event.app.exit(result=buffer.text)

        @keys.add("c-d", filter=empty)
        @keys.add("c-c", filter=empty)
        @keys.add("<sigint>")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(exception=EOFError)

        @keys.add("c-c", filter=~empty)
        def clear(event: KeyPressEvent) -> None:
            buffer.text = ""

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        returned = Condition(lambda: self._returned)
        keys.add("<any>", filter=returned)(self._go_on_or_begin_again)
        keys.add("<bracketed-paste>", filter=returned)(self._go_on_or_begin_again)
        keys.add("<any>", filter=empty & Condition(lambda: bool(self._instant)))(self._answer)
        keys.add("tab")(self._complete)
        return keys

    def _go_on_or_begin_again(self, event: KeyPressEvent) -> None:
        if not event.data[:1].isprintable():
            return
        awaits_a_number = self._buffer.text.endswith(" ")
        if event.data[:1] not in _CONTINUATIONS + _NUMBER_KEYS * awaits_a_number:
            self._buffer.text = ""
        self._buffer.insert_text("\n".join(event.data.splitlines()))

    def _answer(self, event: KeyPressEvent) -> None:
        if event.data.isprintable():
            self._buffer.insert_text(event.data)
        if (key := event.data.lower()) not in self._instant:
            return
        if is_yes(key) or is_no(key):
            event.app.create_background_task(self._answer_unless_a_word_follows(event.data))
            return
        # An Enter that follows out of habit belongs to the answer.
        queue = event.key_processor.input_queue
        if queue and queue[0].key in _ENTER:
            queue.popleft()
        event.app.exit(result=self._buffer.text)

    async def _answer_unless_a_word_follows(self, key: str) -> None:
        """Wait a moment before taking a `y` or an `n`, which may begin `never mind`."""
        await asyncio.sleep(_NEXT_KEY_SECONDS)
        if self._buffer.text == key and not self._app.is_done:
            self._instant_answer = key
            self._app.exit(result=key)

    def _complete(self, event: KeyPressEvent) -> None:
        # At once, not in a task, so that keys typed after Tab land after its word.
        if not self._buffer.complete_state:
            choices = list(self.get_completions(self._buffer.document, CompleteEvent()))
            if len(choices) == 1:
                self._buffer.apply_completion(choices[0])
            elif choices:
                self._buffer.complete_state = CompletionState(self._buffer.document, choices)
        self._buffer.complete_next()

    def _toolbar_text(self) -> StyleAndTextTuples:
        width = screen.width()
        # A line that came back has just been explained, and a score under it would look stored.
        text = "" if self._returned else self._buffer.text
        lines = self._toolbar(text, width) if self._toolbar else []
        if state := self._buffer.complete_state:
            choices = [
                Text(f"[{each.text}]", "bold")
                if each is state.current_completion
                else Text(each.text)
                for each in state.completions[:_MOST_CHOICES]
            ]
            lines = flow(choices, width, GAP) + lines
        return styled_lines(lines)


def styled_lines(lines: Lines) -> StyleAndTextTuples:
    """Convert lines of Rich text for prompt_toolkit."""
    return [piece for line in lines for piece in (*_styled(as_shown(line)), ("", "\n"))][:-1]


def _styled(line: Text) -> StyleAndTextTuples:
    """Convert one line's styles from Rich's names to prompt_toolkit's."""
    cuts = sorted({0, len(line), *(edge for span in line.spans for edge in span[:2])})
    pieces: StyleAndTextTuples = []
    for start, end in pairwise(cuts):
        names = " ".join(
            [str(line.style), *(str(s.style) for s in line.spans if s.start <= start < s.end)]
        )
        pieces.append(
            (" ".join(_STYLES.get(name, "") for name in names.split()), line.plain[start:end])
        )
    return pieces
