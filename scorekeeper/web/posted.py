"""Parses and checks what is posted: a script's line, or a page's tap."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import tr
from scorekeeper.core.text import digest, is_one_line
from scorekeeper.core.words import split
from scorekeeper.scorebook.remote import DELETE, NEW, command_in
from scorekeeper.scorebook.taps.values import Job, Tap
from scorekeeper.scorebook.values import Submission


def _one_line(text: str) -> str:
    if not is_one_line(text):
        raise ValueError("a control character")
    return text


ShortText = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]


class _Line(BaseModel):
    """The keys of `POST enter`."""

    id: Annotated[ShortText, Field(min_length=1)]
    partie: int | None = None
    hand: int | None = None
    line: str
    seen: ShortText | None = None
    sure: bool = False
    by: ShortText = ""
    edit: ShortText | None = None
    accepts: str = ""


class _Tap(BaseModel):
    """The keys of a tap, which are private to the pages."""

    id: Annotated[ShortText, Field(min_length=1)]
    phone: ShortText
    job: Job
    fields: dict[ShortText, str] = {}
    by: ShortText = ""
    partie: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    seen: ShortText = ""
    ahead: Annotated[int, Field(ge=0, lt=1000)] = 0
    replaces: list[ShortText] = []
    form: ShortText = ""
    what: str = ""


def parse_submission(body: bytes, content_type: str) -> Submission:
    """Parse a form, or a JSON object, in which a key that is null or unknown counts for nothing."""
    with _well_formed():
        if _is_a_form(body, content_type):
            posted = _Line.model_validate(_form_fields(body))
        else:
            given = {key: each for key, each in json.loads(body).items() if each is not None}
            posted = _Line.model_validate(given, strict=True)
    for key in _needed(posted):
        if getattr(posted, key) is None:
            raise _malformed(key)
    return Submission(**posted.model_dump())._replace(by=posted.by.strip())


def _needed(posted: _Line) -> Sequence[str]:
    """Give the keys without which its kind of line could land in the wrong place."""
    if posted.edit is not None:
        return "partie", "seen"
    with suppress(ScorekeeperError):
        if command := command_in(split(posted.line)):
            return {NEW: (), DELETE: ("partie", "seen")}.get(command, ("partie",))
    return "partie", "hand"


def parse_tap(body: bytes, content_type: str, query: Mapping[str, str]) -> Tap:
    """Parse a tap. A page without scripts posts its fields, and has the rest in the address."""
    with _well_formed():
        if not _is_a_form(body, content_type):
            return Tap(**_Tap.model_validate_json(body).model_dump())
        fields, replaces = _form_fields(body), query.get("replaces", "").split()
        # All the forms of such a page have one ID.
        own = {"id": digest(ascii((dict(query), fields))), "fields": fields, "replaces": replaces}
        return Tap(**_Tap.model_validate({**query, **own}).model_dump())


def _is_a_form(body: bytes, content_type: str) -> bool:
    return "x-www-form-urlencoded" in content_type and not body.lstrip().startswith(b"{")


def _form_fields(body: bytes) -> dict[str, str]:
    return dict(parse_qsl(body.decode(), errors="strict"))


@contextmanager
def _well_formed() -> Iterator[None]:
    try:
        yield
    except (ValueError, AttributeError, RecursionError) as error:
        if isinstance(error, ValidationError) and (place := error.errors()[0]["loc"]):
            raise _malformed(str(place[0])) from None
        raise HTTPException(400, tr("Send a JSON object, or a form.")) from None


def _malformed(key: str) -> HTTPException:
    return HTTPException(400, tr("The key {key} is missing or malformed.", key=key))
