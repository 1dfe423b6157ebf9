"""Runs a command, and makes its messages and errors Python's own."""

from __future__ import annotations

import json
import sys
import warnings
from typing import Any

from . import _core
from ._inputs import convert_argument


class DataError(ValueError):
    """The data cannot be used, a file cannot be read or written, or the job does not fit in memory."""


class UsageError(ValueError):
    """The arguments are out of range, or contradict each other."""


class GclustWarning(UserWarning):
    """Something about the data that you should check."""


_ERRORS = {"usage": UsageError, "data": DataError, "memory": MemoryError, "internal": RuntimeError}


def run_command(command: str, arguments: dict[str, Any], **outputs: bool) -> dict[str, Any]:
    """Call it directly from a public function, with its `locals()`. `outputs` are returned in memory."""
    given = {**arguments, **arguments["options"]}
    del given["options"]
    for name in outputs.keys() & given.keys():
        raise UsageError(f"{command} returns its result, and takes no `{name}`")
    kinds = json.loads(_core.get_argument_kinds(command))
    converted = {name: convert_argument(name, kinds.get(name, "value"), value) for name, value in given.items()}
    call = _core.Call(command, converted | outputs)
    try:
        has_ended = False
        while not has_ended:
            has_ended = call.wait()
            for kind, message in call.take_messages():
                if kind == "warning":
                    warnings.warn(message, GclustWarning, stacklevel=3)
                else:
                    print(f"gclust {command}: {message}", file=sys.stderr)
    finally:
        call.stop()
    result = dict(call.take_result())
    if "error" in result:
        raise _ERRORS[result["kind"]](result["error"])
    return result
