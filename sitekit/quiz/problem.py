"""A problem, with everything that is needed to mark it, and the kinds that probkit solves unaided."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from typing import Any, NamedTuple

from probkit import BayesNet, Distribution, Table
from probkit.display import Row, Sheet, format_number
from probkit.explain import Step
from probkit.question import Combination, Question, mentioned, parse_question
from probkit.slips import Slip, slips

MAX_CELLS = 24


class Plain(str):
    """Text to be shown as it is. Any other string in a problem is an author's Markdown."""


class Choice(NamedTuple):
    text: str
    why: str
    right: bool


@dataclass(frozen=True)
class Problem:
    """A question with numbers to fill in (`answers`), or with `choices`."""

    key: str
    hint: str
    steps: Sequence[Step | str]
    text: str = ""
    tables: Sequence[Table] = ()
    ask: str = ""
    columns: Sequence[str] = ()  # the variables of a table to fill in
    answers: Sequence[tuple[tuple[str, ...], float]] = ()  # each row's values, with its answer
    slips: Sequence[Slip] = ()
    choices: Sequence[Choice] = ()


def digest(*texts: str, tables: Sequence[Table] = ()) -> str:
    """A name for some content, whatever its order and spacing. Saved progress depends on this: keep it."""
    rows = [
        [sorted(zip(table.variables, map(str, outcome))), f"{float(table[outcome]):.9g}"]
        for table in tables
        for outcome in product(*table.domains.values())
    ]
    content = [sorted("".join(text.split()) for text in texts), sorted(rows)]
    return sha256(json.dumps(content).encode()).hexdigest()[:12]


def model_of(tables: Sequence[Any]) -> Distribution | BayesNet:
    return BayesNet(tables) if tables[1:] else tables[0].normalize()


def asking(tables: Sequence[Table], ask: str) -> Problem:
    """Find a probability, or fill in a table of them."""
    model = model_of(tables)
    explanation = model.explain(ask)
    q, answer, steps = explanation.question, explanation.answer, list(explanation.steps)
    columns = q.given + q.variables
    rows = list(product(*(model.domains[v] for v in columns)))
    if len(rows) > MAX_CELLS:
        raise ValueError(f"{ask} has {len(rows)} cells to fill in; the limit is {MAX_CELLS}. Ask for fewer.")
    values = [answer[row] for row in rows] if columns else [answer]  # an undefined row is refused here

    weights = isinstance(model, Distribution) and not isinstance(tables[0], Distribution)
    if weights:
        steps = [normalizing(tables[0]), *(steps if q != Question(model.variables) else [])]
    return Problem(
        key=digest(ask, tables=tables),
        tables=tables,
        ask=ask,
        columns=columns,
        answers=[(tuple(map(str, row)), float(value)) for row, value in zip(rows, values)],
        slips=slips(tables[0] if weights else model, ask),
        hint=Plain("These weights do not sum to 1: divide by their total. " * weights + hint(model, ask)),
        steps=steps,
    )


def entry(table: Table, row: Row) -> Any:
    return table.select({v: row[v] for v in table.variables}).total()


def normalizing(weights: Table) -> Step:
    z, result = format_number(weights.total()), weights.normalize()

    def working(row: Row) -> str:
        return f"{format_number(entry(weights, row))} / {z} = {format_number(entry(result, row))}"

    return Step("Normalize", f"Divide each weight by their total, Z = {z}.", Sheet(result, {"P": working}))


def hint(model: Distribution | BayesNet, ask: str) -> str:
    """How to start on a question of this shape."""
    q = parse_question(ask, model.domains)
    evidence = " and ".join(map(str, [*q.given, *q.evidence]))
    hidden = [
        v for v in model.domains if v not in {*q.variables, *q.given, *mentioned(*q.events, *q.evidence)}
    ]
    sum_out = f"Add up the rows that differ only in {' and '.join(hidden)}. " * bool(hidden)
    divide = "Then divide by the total, so that what is still possible sums to 1."
    if isinstance(model, BayesNet):
        rows = f"each outcome with {evidence}" if q.evidence else "each outcome that you need"
        return f"For {rows}, multiply one entry from each table. {sum_out}{divide * bool(evidence)}".strip()
    if q.given:
        return f"Take one value of {evidence} at a time, and keep only its rows. {sum_out}{divide}"
    if evidence:
        return f"Keep only the rows where {evidence}. {sum_out}{divide}"
    if q.variables:
        return sum_out.strip() or "Each outcome has one row of its own."
    inclusive = any(isinstance(event, Combination) and event.operator == "OR" for event in q.events)
    return "Go down the table and mark each row where the event holds. Add the marked rows." + (
        " OR includes the rows where both hold, once each." * inclusive
    )


def independence(tables: Sequence[Table], x: str, y: str, given: Sequence[str] = ()) -> Problem:
    """Decide whether two variables are independent, perhaps given others."""
    joint = model_of(tables).query([*given, x, y])
    holds = joint.independent(x, y, given)
    px, py, pxy = (joint.conditional(variables, given) for variables in ([x], [y], [x, y]))
    nx, ny, nxy = (str(Question(variables, (), tuple(given))) for variables in ((x,), (y,), (x, y)))

    def times(row: Row) -> str:
        a, b = entry(px, row), entry(py, row)
        return f"{format_number(a)} × {format_number(b)} = {format_number(a * b)}"

    def shown(table: Table) -> Any:
        return lambda row: format_number(entry(table, row))

    rows = [dict(zip(pxy.variables, outcome)) for outcome in pxy]
    worst = max(rows, key=lambda row: round(abs(entry(pxy, row) - entry(px, row) * entry(py, row)), 12))
    finding = (
        f"{nxy} equals {nx} × {ny} in every row, which is what independence means."
        if holds
        else f"Where {', '.join(f'{v}={value}' for v, value in worst.items())}, {nxy} is "
        f"{shown(pxy)(worst)}, but {nx} × {ny} is {times(worst)}. One such row rules independence out."
    )
    nudge = (
        f"Can you find a row where {nxy} differs from {nx} × {ny}? It takes one to rule independence out."
        if holds
        else f"That would need {nxy} to equal {nx} × {ny} in every row. Multiply some out and compare."
    )
    condition = f" given {' and '.join(given)}" * bool(given)
    divide = f", and divide by the total for each value of {' and '.join(given)}" * bool(given)
    return Problem(
        key=digest(x, y, *(f"|{v}" for v in given), tables=tables),
        tables=tables,
        ask=f"Are {x} and {y} independent{condition}?",
        choices=[
            Choice(Plain(text), Plain(finding if right else nudge), right)
            for text, right in (("Yes", holds), ("No", not holds))
        ],
        hint=Plain(f"Find {nx} and {ny}. Does their product give {nxy} in every row?"),
        steps=[
            *(
                Step(
                    f"Find {name}",
                    f"Add up the rows for each value of {v}{divide}.",
                    Sheet(p, {name: shown(p)}),
                )
                for v, name, p in ((x, nx, px), (y, ny, py))
            ),
            Step(
                "Compare",
                f"Multiply, and set the products beside {nxy}.",
                Sheet(pxy, {"product": times, nxy: shown(pxy)}),
            ),
            Step("Yes" if holds else "No", finding),
        ],
    )
