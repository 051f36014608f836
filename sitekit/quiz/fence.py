"""Read the YAML of a quiz fence. docs/teach/quizzes.md describes its forms."""

import math
import numbers
import re
from dataclasses import replace
from typing import Any

import yaml

from probkit import BayesNet, Table, parse_tables
from probkit.display import format_number
from probkit.variables import unknown
from sitekit.values import course_names, evaluate

from .problem import Choice, Plain, Problem, digest
from .solve import asking, independence

COMMON = ("text", "hint", "table", "show")
FORMS = {  # the key that names a form: the keys it needs, and those it may add to the common ones
    "ask": (("table",), ()),
    "independent": (("table",), ("given",)),
    "compute": (("text", "solution"), ()),
    "choices": (("text",), ()),
}


def read(source: str) -> Problem:
    """The problem that a fence describes, or a ValueError that says how to mend the fence."""
    try:
        fields = yaml.load(source, yaml.BaseLoader)  # every value stays text: `No` and `0.50` are choices
    except yaml.YAMLError as error:
        raise ValueError(f"The quiz is not YAML; put text that has a colon under `>-`. {error}") from None
    forms = [form for form in FORMS if isinstance(fields, dict) and form in fields]
    if len(forms) != 1:
        raise ValueError(f"A quiz needs exactly one of the keys {', '.join(FORMS)}.")
    needed, optional = FORMS[form := forms[0]]
    check_keys(fields, f"A quiz with `{form}`", (form, *needed), COMMON + optional)

    tables = [table for name in strings(fields, "table") for table in tables_of(name)]
    if form == "ask":
        problem = asking(tables, string(fields, "ask"))
    elif form == "independent":
        if len(pair := strings(fields, "independent")) != 2:
            raise ValueError("Give `independent` two variables, as in [X, Y].")
        problem = independence(tables, pair[0], pair[1], strings(fields, "given"))
    else:
        problem = (computing if form == "compute" else choosing)(fields, tables)
    return replace(
        problem,
        text=string(fields, "text"),
        hint=string(fields, "hint") or problem.hint,
        tables=tables if flag(fields, "show", True) else (),
    )


def computing(fields: dict[str, Any], tables: list[Table]) -> Problem:
    expression = string(fields, "compute")
    answer = evaluate(expression)
    if isinstance(answer, bool) or not isinstance(answer, numbers.Real) or not math.isfinite(answer):
        raise ValueError(f"`{expression}` is {answer!r}. `compute` must give one finite number.")
    solution = string(fields, "solution")
    steps = [solution] if "```" in solution else re.split(r"\n\n+(?=[A-Z][a-z ]|\*\*)", solution)
    return Problem(
        key=digest(string(fields, "text"), expression, tables=tables),
        answers=[((), float(answer))],
        hint=Plain("Write down what you know and what is asked, then the rule that connects them."),
        steps=[*steps, Plain(f"The answer is {format_number(answer)}.")],
    )


def choosing(fields: dict[str, Any], tables: list[Table]) -> Problem:
    choices = []
    for item in fields["choices"]:
        check_keys(item if isinstance(item, dict) else {}, "A choice", ("text", "why"), ("right",))
        choices.append(Choice(string(item, "text"), string(item, "why"), flag(item, "right", False)))
    if len({digest(choice.text) for choice in choices}) < max(2, len(choices)):
        raise ValueError("Give two or more choices, all different.")
    if sum(choice.right for choice in choices) != 1:
        raise ValueError("Put `right: true` on exactly one choice.")
    return Problem(
        key=digest(string(fields, "text"), *(choice.text for choice in choices), tables=tables),
        choices=choices,
        hint=Plain("Take each choice in turn, and look for a small example that would prove it wrong."),
        steps=[
            f"**{'Right' if choice.right else 'Wrong'}:** {choice.text}\n\n{choice.why}"
            for choice in sorted(choices, key=lambda choice: choice.right)
        ],
    )


def tables_of(source: str) -> list[Table]:
    """The tables that some text spells out, or that a name in probkit.examples stands for."""
    if "\n" in source.strip():
        return list(parse_tables(source))
    known = {name: value for name, value in course_names().items() if isinstance(value, Table | BayesNet)}
    if source not in known:
        raise unknown(f"probkit.examples has no table {source!r}", source, known)
    found = known[source]
    return list(found.tables.values()) if isinstance(found, BayesNet) else [found]


def check_keys(fields: dict[str, Any], what: str, needed: tuple[str, ...], optional: tuple[str, ...]) -> None:
    for key in fields:
        if key not in needed + optional:
            raise unknown(f"{what} has no key {key!r}", key, dict.fromkeys(needed + optional))
    for key in needed:
        if not fields.get(key):
            raise ValueError(f"{what} needs `{key}`.")


def string(fields: dict[str, Any], key: str) -> str:
    if not isinstance(value := fields.get(key, ""), str):
        raise ValueError(f"`{key}` must be text. If it starts with a bracket, put it under `>-`.")
    return value.strip()


def strings(fields: dict[str, Any], key: str) -> list[str]:
    items = fields.get(key, [])
    items = items if isinstance(items, list) else [items]
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"`{key}` must be a name or a list of names.")
    return list(items)


def flag(fields: dict[str, Any], key: str, default: bool) -> bool:
    value = str(fields.get(key, default)).lower()
    if value not in ("true", "false"):
        raise ValueError(f"`{key}` is true or false, not {value!r}.")
    return value == "true"
