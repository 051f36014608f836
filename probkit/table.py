"""The one data structure: a table of weights, with four primitives. The rest is derived from those."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from inspect import signature
from itertools import product
from math import prod
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from . import display, kernel
from .entries import Number, checked, fractions, tidy
from .kernel import Array, Factor
from .variables import (
    Assignment,
    Domain,
    Domains,
    Names,
    assignment,
    check_size,
    describe,
    domain,
    listing,
    names,
    positions,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .distribution import Distribution

Event = Assignment | Callable[..., Any]


class Table:
    """A weight of 0 or more for each outcome of some variables. A table never changes.

    `Table(("T", "W"), {("hot", "sun"): 20, ...})` or `Table("W", {"sun": 2, "rain": 3})`.
    Weights are floats, Fractions or booleans, and an outcome that is left out has weight 0.
    """

    _domains: dict[str, Domain]
    _factor: Factor  # has no axis for a variable with one value, so numpy's limit of 64 axes never shows

    def __init__(self, variables: Names, weights: Mapping[Any, Any]) -> None:
        variables = names(variables)
        if not (hasattr(weights, "items") and len(weights)):
            raise ValueError("Give the entries as a dict of one or more outcomes, as in {'sun': 1}.")
        keys, entries = zip(*weights.items())
        outcomes = [as_tuple(key, variables) for key in keys]
        columns = dict(zip(variables, zip(*outcomes)))
        self._domains = {v: domain(v, dict.fromkeys(column)) for v, column in columns.items()}
        check_size(self._size(variables))
        array = checked(np.fromiter(entries, object), lambda i: describe(zip(variables, outcomes[i])))
        axes = self._axes(variables)
        index = [[self._domains[v].positions[value] for value in columns[v]] for v in axes]
        grid = np.full([len(self._domains[v]) for v in axes], array[0] * 0, array.dtype)
        grid[tuple(index)] = array if axes else array[0]
        self._factor = Factor(axes, grid)
        self._check()

    @classmethod
    def from_array(cls, domains: Mapping[str, Iterable[Any]], array: Any) -> Self:
        """A table from each variable's values and an array with one axis for each variable."""
        table = cls.__new__(cls)
        table._domains = {v: domain(v, domains[v]) for v in names(domains)}
        check_size(table._size(domains))
        shape = tuple(map(len, table._domains.values()))
        if np.shape(array) != shape:
            raise ValueError(
                f"The values of {listing(domains)} need an array of shape {shape}, not {np.shape(array)}."
            )
        array = checked(array, lambda i: describe(table._row(i).items()))
        table._factor = Factor(table._axes(domains), array.squeeze())
        table._check()
        return table

    def _check(self) -> None:
        """Enforce the laws of this kind of table. Plain weights have no more."""

    # The four primitives

    def select(self, evidence: Assignment = (), /, **more: Any) -> Table:
        """The rows that match the evidence, over the variables that are still free."""
        fixed = positions(assignment(evidence, more), self._domains)
        free = {v: values for v, values in self._domains.items() if v not in fixed}
        return Table._of(free, kernel.select(self._factor, fixed))

    def sum_out(self, *variables: Names) -> Table:
        """Remove variables by adding up the rows that differ only in them."""
        gone = self._names(variables)
        return self.marginal([v for v in self._domains if v not in gone])

    def __mul__(self, other: Table) -> Table:
        """Multiply the rows that agree on the variables which the two tables share."""
        if not isinstance(other, Table):
            return NotImplemented
        other = other._ordered_like(self._domains)
        domains = self._domains | other._domains
        check_size(prod(map(len, domains.values())), "This product")
        return Table._of(domains, kernel.multiply(self._factor, other._factor))

    def normalize(self) -> Distribution:
        """Divide every weight by their total, Z."""
        from .distribution import Distribution

        if (factor := kernel.normalize(self._factor)) is None:
            raise ValueError("Every weight is 0, so the total is 0. Give at least one row a positive weight.")
        return Distribution._of(self._domains, factor)

    # Derived from them

    def marginal(self, *variables: Names) -> Table:
        """Keep these variables, in this order, and sum out the others."""
        keep = {v: self._domains[v] for v in self._names(variables)}
        return Table._of(keep, kernel.sum_to(self._factor, self._axes(keep)))

    def total(self) -> Number:
        """The sum of all the weights."""
        z = Table.marginal(self)
        total: Number = z[()]
        if z._factor.in_logs and not 0 < total < np.inf and z._support():
            raise ValueError(
                f"The total, {z._text(())}, is beyond the range of a float. Start from .exact() tables."
            )
        return total

    def where(self, event: Event = (), /, **more: Any) -> Table:
        """The same table with 0 outside an event: values of variables, or a function that names them."""
        if callable(event):
            parameters = signature(event).parameters.values()
            wanted = [p.name for p in parameters if p.default is p.empty or p.name in self._domains]
            takes_all = any(p.kind == p.VAR_KEYWORD for p in parameters)
            rows = Table.marginal(self, self._domains if takes_all else wanted)
            holds = [
                bool(event(**dict(zip(rows._domains, values)))) for values in product(*rows._domains.values())
            ]
            return Table.__mul__(self, rows._like(np.reshape(holds, rows._factor.array.shape))).where(more)
        table = Table._of(self._domains, self._factor)
        for v, i in positions(assignment(event, more), self._domains).items():
            table *= Table.from_array({v: self._domains[v]}, np.arange(self._size([v])) == i)
        return table

    def exact(self) -> Table:
        """The same table in Fractions: 0.1 becomes 1/10."""
        if self._factor.in_logs:
            raise ValueError("Some entries are beyond the range of a float. Start from .exact() tables.")
        return self._like(fractions(self._grid()))

    def isclose(self, other: Table, tolerance: float = 1e-9) -> bool:
        """Do the tables agree, row by row and whatever their order, to this relative tolerance?"""
        if {v: set(d) for v, d in self._domains.items()} != {v: set(d) for v, d in other._domains.items()}:
            return False
        f, g = self._factor, other._ordered_like(self._domains)._factor
        if f.array.dtype == g.array.dtype == object and tolerance <= 1e-9:  # Fractions do not round
            return bool(np.all(f.array == kernel.align(g, f.axes)))
        a, b = kernel.logs(f).array, kernel.align(kernel.logs(g), f.axes)
        return bool(np.allclose(a, b, rtol=0, atol=tolerance))

    def __eq__(self, other: object) -> bool:
        return self.isclose(other) if isinstance(other, Table) else NotImplemented

    # Reading a table

    @property
    def variables(self) -> tuple[str, ...]:
        """The names of the variables."""
        return tuple(self._domains)

    @property
    def domains(self) -> Domains:
        """The values of each variable."""
        return MappingProxyType(self._domains)

    @property
    def array(self) -> Array:
        """The weights, read-only, with one axis for each variable."""
        view = self._grid().reshape([len(values) for values in self._domains.values()])
        return np.broadcast_to(view, view.shape)

    def __getitem__(self, outcome: Any) -> Any:
        row = dict(zip(self._domains, as_tuple(outcome, self.variables)))
        return tidy(kernel.plain(kernel.select(self._factor, positions(row, self._domains)))[()])

    def __len__(self) -> int:
        return self._factor.array.size

    def keys(self) -> Iterator[Any]:
        """Every outcome: a tuple of values or, with one variable, the value itself."""
        domains = list(self._domains.values())
        return iter(domains[0]) if len(domains) == 1 else product(*domains)

    __iter__ = keys

    def items(self) -> Iterator[tuple[Any, Any]]:
        """Every outcome with its weight."""
        return zip(self, map(tidy, self._grid().ravel().tolist()))

    def plot(self, ax: Axes | None = None, title: str | None = None) -> Axes:
        """Draw the table as bars or, if its values are (row, column) squares, as a heat map."""
        from .plots import plot_table

        return plot_table(self, ax, title)

    def __repr__(self) -> str:
        return display.Sheet(self, {self._heading(): self._text}).text()

    def _repr_html_(self) -> str:
        return display.Sheet(self, {self._heading(): self._text}).html()

    # Bookkeeping

    @classmethod
    def _of(cls, domains: dict[str, Domain], factor: Factor) -> Self:
        """A table from parts that are known to be right."""
        table = cls.__new__(cls)
        table._domains, table._factor = domains, factor
        return table

    def _like(self, entries: Any) -> Table:
        """A table over the same outcomes, with other entries, laid out as in `_grid`."""
        axes = self._axes(self._domains)
        return Table._of(
            self._domains, Factor(axes, np.broadcast_to(entries, [self._size([v]) for v in axes]))
        )

    def _names(self, groups: Iterable[Names]) -> tuple[str, ...]:
        return names([v for group in groups for v in names(group)], self._domains)

    def _axes(self, variables: Iterable[str]) -> tuple[str, ...]:
        return tuple([v for v in variables if len(self._domains[v]) > 1])

    def _size(self, variables: Iterable[str]) -> int:
        return prod(len(self._domains[v]) for v in variables)

    def _grid(self) -> Array:
        """The entries, with their axes in the order of the variables."""
        return kernel.align(Factor(self._factor.axes, kernel.plain(self._factor)), self._axes(self._domains))

    def _support(self) -> Array:
        return kernel.align(
            Factor(self._factor.axes, kernel.support(self._factor)), self._axes(self._domains)
        )

    def _row(self, number: int) -> dict[str, Any]:
        """The outcome in a numbered row."""
        row = {}
        for variable, values in reversed(self._domains.items()):
            number, i = divmod(number, len(values))
            row[variable] = values[i]
        return dict(reversed(row.items()))

    def _ordered_like(self, domains: Domains) -> Table:
        """The same weights, with each shared variable's values in the order of `domains`."""
        table = self
        for v, ours in self._domains.items():
            theirs = domains.get(v, ours)
            if theirs is not ours and theirs != ours:
                if set(theirs) != set(ours):
                    raise ValueError(
                        f"{v} has the values {listing(theirs)} in one table and {listing(ours)} in another. "
                        "Give it the same values in both."
                    )
                f = table._factor
                array = f.array.take([ours.positions[value] for value in theirs], f.axes.index(v))
                table = Table._of(table._domains | {v: theirs}, f._replace(array=array))
        return table

    def _heading(self) -> str:
        return "allowed" if self._factor.array.dtype == bool else "weight"

    def _text(self, row: Assignment) -> str:
        """The entry for a row, as it is shown. The row may name other variables too."""
        own = {v: value for v, value in dict(row).items() if v in self._domains}
        return display.format_entry(kernel.select(self._factor, positions(own, self._domains)))


def as_tuple(outcome: Any, variables: tuple[str, ...]) -> tuple[Any, ...]:
    """An outcome as one value for each variable."""
    if isinstance(outcome, tuple) and len(outcome) == len(variables):
        return outcome
    if len(variables) != 1:
        raise ValueError(
            f"{outcome!r} is not an outcome. Give one value for each of {listing(variables, str)}."
        )
    return (outcome,)
