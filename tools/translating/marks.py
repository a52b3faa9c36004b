"""Finds the marked texts in the source and the templates. These are extractors for Babel."""

import ast
from collections.abc import Iterator
from typing import IO, Any

from jinja2 import Environment, nodes

Found = Iterator[tuple[int, str | None, Any, list[str]]]

_SINGLE = ("tr", "Message", "CommandGroup")
_PLURAL = ("ngettext", "Plural")
_OF_PYTHON = ("ValueError", "LookupError", "OperationalError", "TypeError")


def in_source(file: IO[bytes], *unused: object, options: object = None) -> Found:
    """As well as calls, a refusal's two texts, any `help=`, and a command's docstring."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.FunctionDef) and _is_command(node):
            yield node.lineno, None, ast.get_docstring(node), []
        if not isinstance(node, ast.Call):
            continue
        name = ast.unparse(node.func).rpartition(".")[2]
        marked = [keyword.value for keyword in node.keywords if keyword.arg == "help"]
        if name in _SINGLE:
            marked += node.args[:1]
        elif name.endswith("Error") and name not in _OF_PYTHON:
            marked += node.args[:2]
        elif name in _PLURAL and all(isinstance(each, ast.Constant) for each in node.args[:2]):
            yield node.lineno, "ngettext", (node.args[0].value, node.args[1].value), []
        for text in marked:
            if isinstance(text, ast.Constant) and text.value:
                yield text.lineno, None, text.value, []


def _is_command(function: ast.FunctionDef) -> bool:
    first = function.args.args[:1]
    return bool(function.decorator_list) and [each.arg for each in first] in (["call"], ["ctx"])


def in_template(file: IO[bytes], *unused: object, options: object = None) -> Found:
    for call in Environment().parse(file.read().decode()).find_all(nodes.Call):
        name = getattr(call.node, "name", None)
        if name == "tr":
            yield call.lineno, None, call.args[0].value, []
        elif name == "ngettext":
            yield call.lineno, name, (call.args[0].value, call.args[1].value), []
