"""The probability behind AI, in a library small enough to read. Start with `table.py`."""

from .bayesnet import BayesNet
from .distribution import Conditional, Distribution
from .parse import parse_table, parse_tables
from .table import Table

__all__ = ["BayesNet", "Conditional", "Distribution", "Table", "parse_table", "parse_tables"]
