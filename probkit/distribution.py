"""Tables that obey the laws of probability: distributions, and conditional families of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np

from . import kernel
from .entries import Number
from .kernel import Factor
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
    from .explain import Explanation

TOLERANCE = 1e-6  # a total this close to 1 is rounding, and is rescaled to 1


class Conditional(Table):
    """P(variable | parents): one distribution, called a row, for each setting of the parents.

    `Conditional("D", given="W", rows={"sun": {"wet": 0.1, "dry": 0.9}, ...})`; with several
    parents, the keys of `rows` are tuples. `from_array` takes the variable as the last axis.
    """

    _parents: tuple[str, ...] | None = None  # all but the last variable, unless stated
    _gaps: Table | None = None  # True in the rows that are undefined, because P(parents) was 0

    def __init__(self, variable: Names, given: Names, rows: Mapping[Any, Mapping[Any, Any]]) -> None:
        heads, self._parents = names(variable), names(given)
        if not (isinstance(rows, Mapping) and rows and all(hasattr(row, "items") for row in rows.values())):
            raise ValueError("Give each row as a dict, as in rows={'sun': {'wet': 0.1, 'dry': 0.9}, ...}.")
        first, weights = next(iter(rows)), {}
        for key, row in rows.items():
            if set(row.keys()) != set(rows[first].keys()):
                raise ValueError(
                    f"The row for {first!r} has the values {listing(rows[first].keys())}, but the row for "
                    f"{key!r} has {listing(row.keys())}. List the same values in each, with 0 where needed."
                )
            weights |= {as_tuple(key, self._parents) + as_tuple(x, heads): p for x, p in row.items()}
        super().__init__(self._parents + heads, weights)

    @property
    def parents(self) -> tuple[str, ...]:
        """The variables to the right of the bar."""
        return self.variables[:-1] if self._parents is None else self._parents

    def given(self, evidence: Assignment = (), /, **more: Any) -> Any:
        """Fix some parents. Fixing them all gives that row, a Distribution."""
        observed = assignment(evidence, more)
        for variable in observed.keys() - self.parents:
            raise unknown(f"{variable!r} is not a parent in {self._heading()}", variable, self.parents)
        gaps = None if self._gaps is None else self._gaps.select(observed)
        if gaps is not None and gaps._support().all():
            raise impossible(describe(observed.items()))
        return conditional(self.select(observed), [v for v in self.parents if v not in observed], gaps)

    def __getitem__(self, outcome: Any) -> Any:
        if not (isinstance(outcome, tuple) and len(outcome) == len(self._domains)):
            return self.given(zip(self.parents, as_tuple(outcome, self.parents)))
        return self.given(zip(self.parents, outcome))[outcome[len(self.parents) :]]

    def __mul__(self, other: Table) -> Table:
        return multiply(self, other)

    def _check(self) -> None:
        self._factor = rescaled(self)

    def _heading(self) -> str:
        return f"P({', '.join(self.variables[len(self.parents) :])} | {', '.join(self.parents)})"

    def _text(self, row: Assignment) -> str:
        undefined = self._gaps is not None and self._gaps._text(row) == "true"
        return "undefined" if undefined else super()._text(row)


class Distribution(Table):
    """A probability for each outcome of some variables: a table whose entries sum to 1.

    `Distribution("W", {"sun": 0.8, "rain": 0.2})`; with several variables, the keys are tuples.
    """

    parents: tuple[str, ...] = ()
    _gaps = None

    @classmethod
    def from_records(
        cls, records: Iterable[Mapping[str, Any]], variables: Names | None = None
    ) -> Distribution:
        """How often each outcome occurs in raw data: one mapping for each observation."""
        counts: Counter[tuple[Any, ...]] = Counter()
        columns = None if variables is None else names(variables)
        for number, record in enumerate(records, 1):
            if not isinstance(record, Mapping):
                raise ValueError(
                    f"Record {number} is {record!r}, not a dict. For a DataFrame, use .to_dict('records')."
                )
            if None in record:  # csv.DictReader files the surplus cells of a long row there
                raise ValueError(f"Record {number} has more cells than the header. Remove {record[None]!r}.")  # type: ignore[index]
            columns = columns or names(record)
            if variables is None and len(record) > len(columns):
                raise ValueError(
                    f"Record {number} has more fields than record 1. Name the variables to count."
                )
            for v in columns:
                if v not in record:
                    raise unknown(f"Record {number} has no field {v!r}", v, record)
                if is_missing(record[v]):
                    raise ValueError(
                        f"Record {number} has no usable value for {v}. Fill it in or drop the record."
                    )
            counts[tuple([record[v] for v in columns])] += 1
        if not columns or not counts:
            raise ValueError("There are no records to count. Give at least one.")
        return Table(columns, counts).normalize()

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
        joint = self.marginal(given, variables)
        parents = joint.marginal(given)
        gaps = Table._of(parents._domains, Factor(parents._factor.axes, ~kernel.support(parents._factor)))
        return conditional(divide(joint, parents), parents.variables, gaps)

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
        joint = self * likelihood.given({v: observed.pop(v) for v in outside})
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

    @overload
    def __mul__(self, other: Conditional) -> Self: ...
    @overload
    def __mul__(self, other: Table) -> Table: ...
    def __mul__(self, other: Table) -> Table:
        """The product rule: P(W) * P(D | W) is P(W, D)."""
        return multiply(self, other)

    def _check(self) -> None:
        self._factor = rescaled(self)

    def _heading(self) -> str:
        return "P"


def multiply(f: Distribution | Conditional, g: Table) -> Table:
    """The product, typed by the product rule; a plain Table where that rule does not apply."""
    table = Table.__mul__(f, g)
    if not isinstance(g, Distribution | Conditional):
        return table
    f_heads, g_heads = ({*t.variables} - {*t.parents} for t in (f, g))
    if f_heads & g_heads or (f_heads & {*g.parents} and g_heads & {*f.parents}):
        return table
    parents = [v for v in table.variables if v not in f_heads | g_heads]
    gaps = None
    if f._gaps is not None or g._gaps is not None:  # an undefined row must get no weight
        gaps = reached_gaps(table, parents, f, g)
    return conditional(table, parents, gaps)


def reached_gaps(table: Table, parents: list[str], *pair: Distribution | Conditional) -> Table:
    """The rows of a product that put weight on an undefined row of either factor."""
    zeros = Table.marginal(table, parents)
    reached = np.zeros(zeros._factor.array.shape, bool)
    for f, g in pair, pair[::-1]:
        if f._gaps is not None:
            weight = (f._gaps * g)._ordered_like(table._domains)
            lost = weight.marginal([v for v in parents if v in weight._domains])
            reached |= kernel.align(Factor(lost._factor.axes, lost._support()), zeros._factor.axes)
            if not parents and reached:
                row = weight._row(int(weight._support().argmax()))
                raise ValueError(
                    f"{f._heading()} is undefined for {describe((v, row[v]) for v in f.parents)}, "
                    "which the other table makes possible. Write that row yourself, in a Conditional."
                )
    return Table._of(zeros._domains, Factor(zeros._factor.axes, reached))


def conditional(table: Table, parents: Iterable[str], gaps: Table | None) -> Distribution | Conditional:
    """Weights that already sum to 1 for each setting of the parents, as the right type."""
    if not (parents := tuple(parents)):
        return Distribution._of(table._domains, table._factor)
    result = Conditional._of({v: table._domains[v] for v in parents} | table._domains, table._factor)
    result._parents, result._gaps = parents, gaps if gaps is not None and gaps._support().any() else None
    return result


def divide(table: Table, totals: Table) -> Table:
    """Each row over its total."""
    return Table._of(table._domains, kernel.divide(table._factor, totals._factor))


def posterior(weights: Table, evidence: Mapping[str, Any]) -> Distribution:
    """Normalize the weights that are left after selecting the evidence."""
    try:
        return weights.normalize()
    except ValueError:
        raise impossible(describe(evidence.items()) or "given") from None


def rescaled(table: Distribution | Conditional) -> Factor:
    """The entries, once every row is checked to sum to 1."""
    totals = Table.marginal(table, table.parents)
    error = np.abs(totals._grid() - 1)
    if table._gaps is not None:
        error = error * ~table._gaps._support()
    if np.max(error) > TOLERANCE * 1.001:
        row = totals._row(int(np.argmax(error)))
        raise ValueError(
            f"The probabilities{' for ' if row else ''}{describe(row.items())} sum to "
            f"{float(totals[tuple(row.values())]):.10g}, not 1. Correct them, or normalize a Table of weights."
        )
    f = table._factor
    return f if f.array.dtype == float and np.max(error) < 1e-13 else kernel.divide(f, totals._factor)


def is_missing(value: Any) -> bool:
    """Is this an empty cell: None, blank or NaN? What cannot be a label (a list, pandas' NA) is too."""
    try:
        hash(value)
        return value is None or bool(value != value) or (isinstance(value, str) and not value.strip())
    except TypeError:
        return True


def check_draws(n: int, variables: int) -> None:
    if not isinstance(n, int | np.integer) or n < 0:
        raise ValueError(f"The number of samples must be a whole number, 0 or more, not {n!r}.")
    check_size(int(n) * variables, "This sample")


def outcomes(columns: Mapping[str, tuple[tuple[Any, ...], kernel.Array]]) -> list[Any]:
    """Outcomes, from each variable's values and the positions drawn among them."""
    drawn = [[values[i] for i in column.tolist()] for values, column in columns.values()]
    return drawn[0] if len(drawn) == 1 else list(zip(*drawn))
