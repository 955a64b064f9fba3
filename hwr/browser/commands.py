"""The one door between the page and Python: a command's name and JSON in, JSON out."""

import json
from collections.abc import Callable
from typing import Any

from hwr.errors import InputError

COMMANDS: dict[str, Callable[..., Any]] = {"ping": lambda: "pong"}


def handle(command: str, arguments: str, data: bytes | None = None) -> str:
    named = json.loads(arguments) or {}
    try:
        return json.dumps({"value": COMMANDS[command](**named)})
    except InputError as error:
        return json.dumps({"refused": str(error)})
