"""The script that PyScript runs in the worker. It hands the page one function, `answer`."""

import gc
import json
import traceback
from contextlib import suppress
from typing import Any

import js

from hwr.browser.commands import handle

_LARGE = 2**22  # bytes


def _taken(data: Any) -> bytes:
    """The browser would be slow to free its own copies, and pictures come one after another."""
    copy: bytes = data.to_bytes()
    with suppress(AttributeError):  # Safari before 17.4
        data.buffer.transfer(0)
    if len(copy) > _LARGE:
        js.collectGarbage()  # for the messages that brought the earlier ones
    return copy


def answer(command: str, arguments: str, data: Any = None) -> str:
    """Reply in JSON and never raise, so that the page can take a failed call for a dead worker."""
    try:
        return handle(command, arguments, None if data is None else _taken(data))
    except MemoryError:
        return '{"died": "Python ran out of memory."}'
    except Exception:  # noqa: BLE001
        return json.dumps({"error": traceback.format_exc()})


# Collection was off during the imports, and what they made need never be looked at again.
gc.freeze()
gc.enable()

__export__ = ["answer"]
