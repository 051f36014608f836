"""Answers with their working. `ask` and `explain` both come here, so the two cannot disagree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from .bayesnet import BayesNet
from .display import Row, Sheet, as_text, format_number
from .distribution import Distribution, divide, posterior
from .elimination import Elimination
from .kernel import Factor
from .question import Event, Is, Question, indicator, mentioned
from .table import Table
from .variables import describe, impossible, listing


@dataclass(frozen=True)
class Step:
    """One step of a worked answer: what is done, and the table that it gives."""

    title: str
    text: str
    sheet: Sheet | None = None

    def __str__(self) -> str:
        table = self.sheet.text().splitlines() if self.sheet else []
        return "\n   ".join([f"{self.title}. {self.text}", *table])

    def _repr_html_(self) -> str:
        words = f"<p><strong>{as_text(self.title)}.</strong> {as_text(self.text)}</p>"
        return f'<div class="pk-step">{words}{self.sheet.html() if self.sheet else ""}</div>'


class Explanation:
    """A `question`, its `answer`, and the `steps` between them. It prints as text or HTML."""

    def __init__(self, question: Question, answer: Any, narrate: Callable[[], Iterable[Step]]) -> None:
        self.question, self.answer, self._narrate = question, answer, narrate

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The steps, in order."""
        return tuple(self._narrate())

    def __repr__(self) -> str:
        return "\n\n".join([str(self.question), *(f"{i}. {step}" for i, step in enumerate(self.steps, 1))])

    def _repr_html_(self) -> str:
        title = f'<p class="pk-question"><strong>{as_text(str(self.question))}</strong></p>'
        return f'<div class="pk-steps">{title}{"".join(step._repr_html_() for step in self.steps)}</div>'


def by_enumeration(joint: Distribution, q: Question, known: tuple[Event, ...] = ()) -> Explanation:
    """Select, sum out, normalize. `known` is evidence that the joint is already conditioned on."""
    keep = q.given + q.variables
    selected = Selection(joint, q.evidence, {*keep, *mentioned(*q.events)})
    matching = Selection(selected.table, q.events, set(keep), selected)
    summed = matching.table.marginal(keep)
    z = (selected.table if q.events else summed).marginal(q.given)
    if not z._support().any():
        raise impossible(listing(q.evidence + known, str))
    if not q.events:
        answer = summed.normalize().conditional(q.variables, q.given) if q.given else summed.normalize()
    elif not z._support().all():
        raise impossible(describe(z._row(int(z._support().argmin())).items()))
    else:
        answer = divide(summed, z) if keep else divide(summed, z).total()

    def p(variables: Iterable[str], events: tuple[Event, ...]) -> str:
        return str(Question(tuple(variables), events, (), known))

    def narrate() -> Iterator[Step]:
        whole, both = str(replace(q, evidence=q.evidence + known)), q.events + q.evidence
        if q.evidence:
            text = f"Keep the rows that match the evidence, {listing(q.evidence, str)}."
            yield Step("Select", text, selected.sheet(p(joint.variables, ())))
        if q.events:
            text = f"{'Of those, take' if q.evidence else 'Take'} the rows where {listing(q.events, str, ' and ')}."
            text += "" if keep else f" {p((), both)} = {equation(matching.terms({}), summed, {})}."
            yield Step(
                "Sum out" if q.evidence else "Select and add", text, matching.sheet(p(joint.variables, ()))
            )
        if keep:
            hidden = [v for v in matching.table.variables if v not in keep]
            text = f"Add up the rows that differ only in {listing(hidden, str)}."
            sheet = Sheet(summed, {p(keep, both): lambda row: equation(matching.terms(row), summed, row)})
            if hidden or not q.evidence:
                yield Step(
                    "Sum out",
                    text if hidden else "No variable is hidden, so the rows stay as they are.",
                    sheet,
                )
            else:
                yield Step("Sum out", "No variable is hidden, so there is nothing to add.")
        if q.given:
            text = f"Divide each row by Z = {p(q.given, q.evidence)}, the total for its value of {', '.join(q.given)}."
            yield Step(
                "Normalize", text, Sheet(answer, {whole: lambda row: quotient(summed, z, answer, row)})
            )
        elif q.evidence:
            terms = (selected if q.events else Selection(summed, (), set())).terms({})
            text = f"Divide by Z = {p((), q.evidence)} = {equation(terms, z, {})}."
            yield normalizing(whole, text, summed, z)

    return Explanation(q, answer, narrate)


class Selection:
    """The rows of a table where some events hold. Variables in `keep` stay, even if they are observed."""

    def __init__(
        self, table: Table, events: Iterable[Event], keep: set[str], within: Selection | None = None
    ):
        fixed, rest = split(events, keep)
        self.table = table.select(fixed)
        self.fixed: dict[str, Any] = (within.fixed if within else {}) | fixed
        self.masks: list[Table] = [indicator(event, table.domains) for event in rest]
        self.table = prod(self.masks, start=self.table)
        self.masks += (
            [m.select({v: x for v, x in fixed.items() if v in m.domains}) for m in within.masks]
            if within
            else []
        )

    @cached_property
    def rows(self) -> Table | None:
        """True in the selected rows, or None if those are all the rows that are left."""
        f = self.table._factor
        everything = Table._of(self.table._domains, Factor(f.axes, np.broadcast_to(True, f.array.shape)))
        return prod(self.masks, start=everything) if self.masks else None

    def sheet(self, heading: str) -> Sheet:
        return Sheet(self.table, {heading: self.table._text}, self.fixed, self.rows)

    def terms(self, row: Row) -> str:
        """The sum of the selected entries that agree with a row, written out."""
        part = self.table.select(row)
        numbers = range(len(part)) if self.rows is None else np.flatnonzero(self.rows.select(row)._support())
        return listing(numbers, lambda i: part._text(part._row(int(i))), " + ", most=8)


def split(events: Iterable[Event], keep: set[str]) -> tuple[dict[str, Any], tuple[Event, ...]]:
    """The events that simply fix a variable which nothing else needs, and the other events."""
    events = tuple(dict.fromkeys(events))
    uses = list(mentioned(*events))
    simple = [
        e for e in events if isinstance(e, Is) and e.variable not in keep and uses.count(e.variable) == 1
    ]
    return {e.variable: e.value for e in simple}, tuple(e for e in events if e not in simple)


def equation(working: str, result: Table, row: Row) -> str:
    """`0.1 + 0.3 = 0.4`, or the result alone if the working says no more."""
    return f"{working} = {result._text(row)}" if " " in working else result._text(row)


def quotient(above: Table, below: Table, result: Table, row: Row) -> str:
    terms = [above._text(row), below._text(row)]
    return equation((" ÷ " if "/" in "".join(terms) else " / ").join(terms), result, row)


def normalizing(heading: str, text: str, weights: Table, z: Table, title: str = "Normalize") -> Step:
    result = divide(weights, z)
    if not weights.variables:
        return Step(title, f"{text} {heading} = {quotient(weights, z, result, {})}.")
    return Step(title, text, Sheet(result, {heading: lambda row: quotient(weights, z, result, row)}))


def by_elimination(net: BayesNet, q: Question) -> Explanation:
    """Reduce the network to the variables of the question, then answer from that small joint."""
    evidence, rest = split(q.evidence, set())
    known = tuple(Is(v, value) for v, value in evidence.items())
    events, tangled = split(q.events, set(evidence))
    if len(events) > 3 and not (q.variables or q.given or rest or tangled):
        return by_definition(net, q, events, evidence)
    keep = tuple(dict.fromkeys([*q.given, *q.variables, *mentioned(*q.events, *rest)]))
    used = net._relevant(keep, evidence)
    weights = net._weights(keep, evidence, used)
    joint = posterior(weights, evidence)
    finish = by_enumeration(joint, replace(q, evidence=rest), known) if q.events or q.given or rest else None

    def narrate() -> Iterator[Step]:
        heading, z = str(Question(keep, (), (), known)), weights.marginal()
        total = equation(Selection(weights, (), set()).terms({}), z, {})
        causes = all(v not in evidence and {*net.parents[v]} <= {*keep} for v in keep)
        if evidence and causes and used.keys() == {*keep, *evidence}:
            yield from bayes_steps(net, keep, evidence, weights, total)
        else:
            yield from elimination_steps(net, keep, evidence, used)
            if evidence:
                yield normalizing(heading, f"Divide by the total, Z = {total}.", weights, z)
        yield from finish.steps if finish else ()

    return Explanation(q, finish.answer if finish else joint, narrate)


def by_definition(net: BayesNet, q: Question, events: Row, evidence: Row) -> Explanation:
    """P(a | b) = P(a, b) / P(b), for an `a` that fixes too many variables to tabulate."""
    above, below = (net._weights((), fixed, net._ancestors(fixed)) for fixed in (events | evidence, evidence))
    if not below._support():
        raise impossible(describe(evidence.items()))

    def narrate() -> Iterator[Step]:
        for fixed in [events | evidence, evidence] if evidence else [events]:
            yield from elimination_steps(net, (), fixed, net._ancestors(fixed))
        if evidence:
            yield normalizing(str(q), "Divide the first product by the second.", above, below)

    return Explanation(q, divide(above, below).total(), narrate)


def bayes_steps(
    net: BayesNet, causes: tuple[str, ...], evidence: Row, weights: Table, total: str
) -> Iterator[Step]:
    """Prior, likelihood, product, posterior: one more column at each step."""
    seen = tuple(Is(v, value) for v, value in evidence.items())
    prior, z = net.query(causes), weights.marginal()
    parts = [
        net.tables[v].select({u: evidence[u] for u in net.tables[v].variables if u in evidence})
        for v in evidence
    ]
    likelihood = prod(
        parts,
        start=Table._of(
            weights._domains, Factor(weights._factor.axes, np.ones_like(weights._factor.array, bool))
        ),
    )
    yield Step(
        "Prior",
        f"Start from {Question(causes)}, the belief before the evidence.",
        Sheet(prior, {"prior": prior._text}),
    )
    yield Step(
        "Likelihood",
        f"Look up {Question((), seen, causes)}: how probable the evidence is in each case.",
        Sheet(likelihood, {"likelihood": lambda row: equation(times(parts, row), likelihood, row)}),
    )
    yield Step(
        "Product",
        f"Multiply prior by likelihood, to get {Question(causes, seen)}.",
        Sheet(weights, {"product": lambda row: equation(times([prior, likelihood], row), weights, row)}),
    )
    yield normalizing("posterior", f"Divide by Z = {Question((), seen)} = {total}.", weights, z, "Posterior")


def times(tables: Iterable[Table], row: Row) -> str:
    return listing(tables, lambda table: table._text(row), " × ", most=8)


def elimination_steps(
    net: BayesNet, keep: tuple[str, ...], evidence: Row, used: Mapping[str, None]
) -> Iterator[Step]:
    """Replay an elimination, naming each table that it makes."""
    trace: list[Elimination] = []
    net._weights(keep, evidence, used, trace)
    unused = [v for v in net.variables if v not in used]
    text = f"Start from the tables of {listing([v for v in net.variables if v in used], str)}"
    text += f", keeping the rows where {describe(evidence.items())}." if evidence else "."
    yield Step(
        "Select", text + f" The answer does not depend on those of {listing(unused, str)}." * bool(unused)
    )
    for number, (variable, factors, result, entries) in enumerate(trace, 1):
        tables = [Table._of({v: net._domains[v] for v in f.axes}, f) for f in (*factors, result)]
        name = f"f{number}({', '.join(result.axes)})"
        yield elimination_step(variable, tables[:-1], tables[-1], name, entries)


def elimination_step(
    variable: str | None, tables: list[Table], result: Table, name: str, entries: int
) -> Step:
    values = [{variable: x} for x in tables[0].domains[variable]] if variable else [{}]

    def working(row: Row) -> str:
        return equation(listing(values, lambda value: times(tables, row | value), " + ", most=4), result, row)

    if variable is None:
        return Step("Multiply", "Multiply the tables that are left.", Sheet(result, {"product": working}))
    count = f"the {len(tables)} tables that mention" if len(tables) > 1 else "the one table that mentions"
    text = f"Multiply {count} {variable} ({format_number(entries)} entries), then sum {variable} out."
    return Step(f"Eliminate {variable}", text, Sheet(result, {name: working}))
