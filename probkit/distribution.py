"""Tables that obey the laws of probability: distributions, and conditional families of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from . import kernel, records
from .entries import Number
from .table import Event, Table, as_tuple
from .variables import (
    Assignment,
    Names,
    assignment,
    check_size,
    describe,
    impossible,
    listing,
    names,
    unknown,
)

if TYPE_CHECKING:
    from .steps import Explanation

TOLERANCE = 1e-6  # a total this close to 1 is rounding, and is rescaled to 1


class Probabilities(Table):
    """What distributions and conditionals share: for each setting of the parents, the entries sum to 1."""

    parents: tuple[str, ...] = ()
    """The variables to the right of the bar."""

    def __mul__(self, other: Table) -> Any:
        """The product rule: P(W) * P(D | W) is P(W, D). Where it does not apply, a plain Table."""
        table = super().__mul__(other)
        if not isinstance(other, Probabilities):
            return table
        ours, theirs = ({*t.variables} - {*t.parents} for t in (self, other))
        if ours & theirs or (ours & {*other.parents} and theirs & {*self.parents}):
            return table
        parents = [v for v in table.variables if v not in ours | theirs]
        for f, g, causes in (self, other, theirs), (other, self, ours):
            if causes & {*f.parents} and f._undefined.total() and (lost := f._undefined * g)._support().any():
                if parents:
                    return table
                row = lost._row(int(lost._support().argmax()))
                raise ValueError(
                    f"{f._heading()} is undefined for {describe((v, row[v]) for v in f.parents)}, "
                    "which the other table makes possible. Write that row yourself, in a Conditional."
                )
        return typed(table, parents)

    def exact(self) -> Any:
        """The same probabilities in Fractions: 0.1 becomes 1/10."""
        table = super().exact()
        return typed(divide(table, table.marginal(self.parents)), self.parents)

    @cached_property
    def _undefined(self) -> Table:
        """True for the settings of the parents that had probability 0. Their rows hold zeros."""
        totals = Table.marginal(self, self.parents)
        return totals._like(~totals._support())

    def _check(self) -> None:
        totals = Table.marginal(self, self.parents)
        error = np.abs(totals._grid() - 1)
        if np.max(error) > TOLERANCE * 1.001:
            row = totals._row(int(np.argmax(error)))
            raise ValueError(
                f"The probabilities{' for ' * bool(row)}{describe(row.items())} sum to "
                f"{float(totals.select(row)[()]):.10g}, not 1. Correct them, or normalize a Table of weights."
            )
        if self._factor.array.dtype != float or np.max(error) > 1e-13:
            self._factor = divide(self, totals)._factor


class Conditional(Probabilities):
    """P(variable | parents): one distribution, called a row, for each setting of the parents.

    `Conditional("D", given="W", rows={"sun": {"wet": 0.1, "dry": 0.9}, ...})`; with several
    parents, the keys of `rows` are tuples. `from_array` takes the variable as the last axis.
    """

    def __init__(self, variable: Names, given: Names, rows: Mapping[Any, Mapping[Any, Any]]) -> None:
        heads, self.parents = names(variable), names(given)
        if not (isinstance(rows, Mapping) and rows and all(hasattr(row, "items") for row in rows.values())):
            raise ValueError("Give each row as a dict, as in rows={'sun': {'wet': 0.1, 'dry': 0.9}, ...}.")
        first = next(iter(rows))
        weights: dict[Any, Any] = {}
        for key, row in rows.items():
            if set(row.keys()) != set(rows[first].keys()):
                raise ValueError(
                    f"The row for {first!r} has the values {listing(rows[first].keys())}, but the row for "
                    f"{key!r} has {listing(row.keys())}. List the same values in each, with 0 where needed."
                )
            weights |= {as_tuple(key, self.parents) + as_tuple(x, heads): p for x, p in row.items()}
        super().__init__(self.parents + heads, weights)

    @classmethod
    def from_array(cls, domains: Mapping[str, Iterable[Any]], array: Any) -> Any:
        """P(the last variable | the others), from each variable's values and an array."""
        table = typed(Table.from_array(domains, array), list(domains)[:-1])
        table._check()
        return table

    def given(self, evidence: Assignment = (), /, **more: Any) -> Any:
        """Fix some parents. Fixing them all gives that row, a Distribution."""
        observed = assignment(evidence, more)
        for variable in observed:
            if variable not in self.parents:
                raise unknown(f"{variable!r} is not a parent in {self._heading()}", variable, self.parents)
        rows = self.select(observed)
        if not rows._support().any():
            raise impossible(describe(observed.items()))
        return typed(rows, [v for v in self.parents if v not in observed])

    def __getitem__(self, outcome: Any) -> Any:
        if not (isinstance(outcome, tuple) and len(outcome) == len(self._domains)):
            return self.given(zip(self.parents, as_tuple(outcome, self.parents)))
        return self.given(zip(self.parents, outcome))[outcome[len(self.parents) :]]

    def _heading(self) -> str:
        return f"P({', '.join(self.variables[len(self.parents) :])} | {', '.join(self.parents)})"

    def _text(self, row: Assignment) -> str:
        return "undefined" if self._undefined._text(row) == "true" else super()._text(row)


class Distribution(Probabilities):
    """A probability for each outcome of some variables: a table whose entries sum to 1.

    `Distribution("W", {"sun": 0.8, "rain": 0.2})`; with several variables, the keys are tuples.
    """

    @classmethod
    def from_records(cls, rows: Iterable[Mapping[str, Any]], variables: Names | None = None) -> Distribution:
        """How often each outcome occurs in raw data, such as the rows of a `csv.DictReader`."""
        return records.count(rows, variables).normalize()

    def prob(self, event: Event = (), /, **more: Any) -> Number:
        """The probability of an event: the sum of the outcomes in it."""
        return (self.where(event, **more) if callable(event) else self.select(event, **more)).total()

    def marginal(self, *variables: Names) -> Distribution:
        """P(variables), with the others summed out."""
        table = super().marginal(*variables)
        return Distribution._of(table._domains, table._factor)

    def query(self, variables: Names, given: Event = ()) -> Distribution:
        """P(variables | evidence) by enumeration: select, sum out, normalize."""
        variables = names(variables, self._domains)
        if callable(given):
            evidence, selected = {}, self.where(given)
        else:
            evidence = assignment(given)
            asked = {v: evidence[v] for v in variables if v in evidence}  # these stay, all mass on one value
            selected = self.select({v: value for v, value in evidence.items() if v not in asked})
            selected = selected.marginal(variables).where(asked) if asked else selected
        return posterior(selected.marginal(variables), evidence)

    def given(self, evidence: Event = (), /, **more: Any) -> Distribution:
        """The distribution of the other variables, once the evidence is known."""
        if callable(evidence):
            return self.query(self.variables, evidence).given(more)
        observed = assignment(evidence, more)
        return posterior(self.select(observed), observed)

    def conditional(self, variables: Names, given: Names = ()) -> Any:
        """P(variables | given) = P(variables, given) / P(given), for every value of `given`."""
        given = names(given)
        joint = self.marginal(given, variables)
        return typed(divide(joint, joint.marginal(given)), given)

    def update(self, likelihood: Conditional, evidence: Assignment = (), /, **more: Any) -> Distribution:
        """Bayes' rule: this prior times the likelihood of the evidence, normalized."""
        observed = assignment(evidence, more)
        if not isinstance(likelihood, Conditional) or set(likelihood.variables) - {*likelihood.parents} <= {
            *self._domains
        }:
            raise ValueError(
                "The likelihood must be a Conditional of a new variable, as P(D | W) is for P(W)."
            )
        if not observed:
            raise ValueError(f"Say what was observed, as in {describe([*likelihood._row(0).items()][-1:])}.")
        outside = [v for v in likelihood.parents if v not in self._domains]
        if missing := [v for v in outside if v not in observed]:
            raise ValueError(
                f"The likelihood depends on {listing(missing, str)}. Observe it or add it to the prior."
            )
        joint: Distribution = self * likelihood.given({v: observed.pop(v) for v in outside})
        return joint.query(self.variables, observed)

    def independent(self, x: Names, y: Names, given: Names = (), tolerance: float = 1e-9) -> bool:
        """Is P(x, y | z) = P(x | z) P(y | z) for all values, to this relative tolerance?"""
        p = self.marginal(x, y, given).marginal
        return Table.__mul__(p(x, y, given), p(given)).isclose(
            Table.__mul__(p(x, given), p(y, given)), tolerance
        )

    def mode(self) -> Any:
        """The likeliest outcome; the first one, if several tie."""
        values = tuple(self._row(int(self._grid().argmax())).values())
        return values[0] if len(values) == 1 else values

    def sample(self, n: int, seed: int | np.random.Generator | None = None) -> list[Any]:
        """A list of `n` outcomes drawn at random. The same seed gives the same list."""
        check_draws(n, len(self._domains))
        rows = np.random.default_rng(seed).choice(len(self), n, p=self._grid().astype(float).ravel())
        columns = {}
        for variable, values in reversed(self._domains.items()):
            rows, columns[variable] = np.divmod(rows, len(values))
        return outcomes({v: (self._domains[v], columns[v]) for v in self._domains})

    def ask(self, question: str) -> Any:
        """Answer a question such as "P(sun | cold)", a number, or "P(W | cold)", a Distribution."""
        return self.explain(question).answer

    def explain(self, question: str) -> Explanation:
        """Work a question out step by step."""
        from .explain import by_enumeration
        from .question import parse_question

        return by_enumeration(self, parse_question(question, self._domains))

    def _heading(self) -> str:
        return "P"


def typed(table: Table, parents: Iterable[str]) -> Distribution | Conditional:
    """Weights that already sum to 1 for each setting of the parents, as the right kind of table."""
    if not (parents := tuple(parents)):
        return Distribution._of(table._domains, table._factor)
    result = Conditional._of({v: table._domains[v] for v in parents} | table._domains, table._factor)
    result.parents = parents
    return result


def divide(table: Table, totals: Table) -> Table:
    """Each row over its total."""
    return Table._of(table._domains, kernel.divide(table._factor, totals._factor))


def posterior(weights: Table, evidence: Mapping[str, Any]) -> Distribution:
    """Normalize the weights that are left after selecting the evidence."""
    if (factor := kernel.normalize(weights._factor)) is None:
        raise impossible(describe(evidence.items()) or "given")
    return Distribution._of(weights._domains, factor)


def check_draws(n: int, variables: int) -> None:
    if not isinstance(n, int | np.integer) or n < 0:
        raise ValueError(f"The number of samples must be a whole number, 0 or more, not {n!r}.")
    check_size(int(n) * variables, "This sample")


def outcomes(columns: Mapping[str, tuple[tuple[Any, ...], kernel.Array]]) -> list[Any]:
    """Outcomes, from each variable's values and the positions drawn among them."""
    drawn = [[values[i] for i in column.tolist()] for values, column in columns.values()]
    return drawn[0] if len(drawn) == 1 else list(zip(*drawn))
