"""Writes the R package's functions, with their help as roxygen comments."""

import json
import re
import textwrap
from typing import Any

from .schema import LINE_LENGTH, NOTICE, Argument, Function


def format_value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, list):
        return f"c({', '.join(map(format_value, value))})"
    return "NULL" if value is None else f"{value:.10g}" if isinstance(value, float) else json.dumps(value)


def format_help(argument: Argument) -> str:
    choices = ", ".join(f'`"{choice}"`' for choice in argument.option["choices"])
    return argument.format_help("r") + (f" One of {choices}." if choices else "")


def format_comment(paragraphs: list[str]) -> str:
    lines = [line for paragraph in paragraphs for line in paragraph.split("\n")]
    wrapped = [textwrap.fill(line, LINE_LENGTH, initial_indent="#' ", subsequent_indent="#'   ") for line in lines]
    return "".join((line or "#'") + "\n" for line in wrapped)


def format_signature(name: str, parameters: list[str]) -> str:
    opening = f"{name} <- function("
    # A no-break space keeps each default on its parameter's line.
    text = ", ".join(parameter.replace(" ", "\N{NO-BREAK SPACE}") for parameter in parameters)
    indents: dict[str, Any] = {"initial_indent": opening, "subsequent_indent": " " * len(opening)}
    wrapped = textwrap.fill(text, LINE_LENGTH - len(") {"), break_on_hyphens=False, **indents)
    return wrapped.replace("\N{NO-BREAK SPACE}", " ") + ") {\n"


def format_function(function: Function, inherited: dict[str, str]) -> str:
    """`inherited` is the help of the arguments of `modules`, which is not repeated."""
    name = function.name
    helps = {argument.name: format_help(argument) for argument in function.arguments}
    parameters = [
        each.name if each.is_required else f"{each.name} = {format_value(each.default)}" for each in function.arguments
    ]
    positional_count = sum(argument.is_positional for argument in function.arguments)
    parameters.insert(positional_count, "...")
    helps["..."] = "Options that the command accepts but does not use."
    description, exports = f"Runs `gclust {function.command}`.", ""
    if generic := function.get_setting("r", "generic"):
        # A method has its generic's first arguments. The command's name for the second stays valid.
        description += f" It is a method of R's own `{name}`, which loading gclust therefore does not mask."
        parameters[: len(generic["arguments"])] = generic["arguments"]
        del helps["modules"]
        helps["x"] = "A result of [modules()] or of [as_modules()]."
        if "y" in generic["arguments"]:
            parameters.insert(positional_count + 1, "expression = y")
            helps["y"] = "The same as `expression`."
        imports = [] if generic["package"] == "base" else [f"@importFrom {generic['package']} {name}"]
        exports = "\n" + format_comment([*imports, f"@rawNamespace export({name})"]) + "NULL\n"
        name += ".gclust_modules"
    tags = [f"@param {key} {text}" for key, text in helps.items() if name == "modules" or inherited.get(key) != text]
    # Outside backticks, roxygen2 would take the brackets of a regular expression for a link.
    tags = [re.sub(r"'([^' ]*\[[^']*)'", r"`\1`", tag) for tag in tags]
    tags += [] if name == "modules" else ["@inheritParams modules"]
    tags.append("@return " + function.get_setting("r", "returns", "The command's table, as a data frame."))
    if example := function.get_setting("r", "example"):
        tags += ["@example man/examples/table.R", "@examples", example]
    tags += [f"@aliases {function.name}"] if generic else []
    body = function.get_setting("r", "body", f'result <- run_command("{function.command}")\nto_frame(result$output)')
    comment = format_comment([function.summary, "", description, "", *tags, "@export"])
    return comment + format_signature(name, parameters) + textwrap.indent(body, "  ") + "\n}\n" + exports


def format_r_source(functions: list[Function]) -> str:
    modules = next(function for function in functions if function.name == "modules")
    inherited = {argument.name: format_help(argument) for argument in modules.arguments}
    return "\n".join([f"# {NOTICE}\n", *(format_function(function, inherited) for function in functions)])
