"""Writes the Python package's functions."""

import json
import subprocess
import textwrap

from .schema import LINE_LENGTH, NOTICE, SETTINGS, Argument, Function

HEADER = f'''"""The functions that run commands. {NOTICE}"""

from __future__ import annotations

import json
from typing import Any, Literal

import pandas as pd

from ._calls import run_command
from ._results import Filtered, Modules, Picture, to_eigengenes, to_frame, to_modules, to_table
from ._types import GeneNames, Genes, GeneSets, ModuleTable, Name, Names, Path, Sheet, Table, Tables
'''


def format_type(argument: Argument) -> str:
    option = argument.option
    if option["choices"]:
        return f"Literal{json.dumps(option['choices'])}"
    if option["kind"] in SETTINGS["inputs"]:
        return str(SETTINGS["inputs"][option["kind"]]["python_type"]) + ("s" if option["is_list"] else "")
    if option["kind"] != "value":
        return "bool" if argument.default is False else "Path"
    text = "Names" if option["is_list"] else "Name"
    return {"flag": "bool", "integer": "int", "number": "float", "text": text}[option["type"]]


def format_parameter(function: Function, argument: Argument) -> str:
    is_nullable = argument.name in function.get_setting("python", "nullable", [])
    is_nullable |= argument.default is None and not argument.is_required
    default = "" if argument.is_required else f" = {argument.default!r}"
    return f"{argument.name}: {format_type(argument)}{' | None' if is_nullable else ''}{default},"


def wrap_entry(text: str, first_indent: str = "") -> str:
    return textwrap.fill(text, LINE_LENGTH - 8, initial_indent=first_indent, subsequent_indent="        ")


def format_function(function: Function) -> str:
    positional = [format_parameter(function, each) for each in function.arguments if each.is_positional]
    keyword = [format_parameter(function, each) for each in function.arguments if not each.is_positional]
    entries = [wrap_entry(f"{each.name}: {each.format_help('python')}", "    ") for each in function.arguments]
    help_text = f"{function.summary}.\n\nArgs:\n" + "\n".join(entries)
    if returns := function.get_setting("python", "returns"):
        help_text += "\n\nReturns:\n" + wrap_entry(returns, "    ")
    default_body = f'return to_frame(run_command("{function.command}", locals(), output=True)["output"])'
    body = f'"""{help_text}\n"""\n' + function.get_setting("python", "body", default_body)
    parameters = " ".join([*positional, "*,", *keyword, "**options: Any,"])
    result = function.get_setting("python", "type", "pd.DataFrame")
    return f"def {function.name}({parameters}) -> {result}:\n{textwrap.indent(body, '    ')}\n"


def format_python_source(functions: list[Function]) -> str:
    exports = f"__all__ = {[function.name for function in functions]}\n"
    source = "\n".join([HEADER, exports, *map(format_function, functions)])
    return subprocess.check_output(["black", "--quiet", f"--line-length={LINE_LENGTH}", "-"], input=source, text=True)
