"""Parses and checks what is posted to `enter`."""

import json
from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException

from scorekeeper.core.messages import tr
from scorekeeper.core.text import is_one_line
from scorekeeper.scorebook.phones import command_of
from scorekeeper.scorebook.values import Submission


def _one_line(text: str) -> str:
    if not is_one_line(text):
        raise ValueError("a control character")
    return text


ShortText = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]


class Posted(BaseModel, extra="allow"):
    """The keys of a request. With no `line`, a form's other fields stand for one."""

    id: Annotated[ShortText, Field(min_length=1)]
    partie: int
    hand: int | None = None
    line: str | None = None
    seen: ShortText | None = None
    sure: bool = False
    by: ShortText = ""
    edit: ShortText | None = None
    accepts: str = ""

    def submission(self) -> Submission:
        """Give what was sent, and refuse it if it lacks a key that its kind of line needs."""
        keys = {key: getattr(self, key) for key in type(self).model_fields}
        sent = Submission(**keys, form=self.model_extra or {})._replace(by=self.by.strip())
        needed = "hand" if self.edit is None else "seen"
        if keys[needed] is None and not command_of(sent):
            raise _malformed(needed)
        return sent


def parse_body(body: bytes, content_type: str) -> Posted:
    """Parse a form, or a JSON object, in which a key that is null or unknown counts for nothing."""
    try:
        if "x-www-form-urlencoded" in content_type and not body.lstrip().startswith(b"{"):
            return Posted.model_validate(dict(parse_qsl(body.decode(), errors="strict")))
        given = json.loads(body).items()
        known = {
            key: each for key, each in given if key in Posted.model_fields and each is not None
        }
        posted = Posted.model_validate(known, strict=True)
    except ValidationError as error:
        raise _malformed(str(error.errors()[0]["loc"][0])) from None
    except (ValueError, AttributeError, RecursionError):
        raise HTTPException(400, tr("Send a JSON object, or a form.")) from None
    if posted.line is None:
        raise _malformed("line")
    return posted


def _malformed(key: str) -> HTTPException:
    return HTTPException(400, tr("The key {key} is missing or malformed.", key=key))
