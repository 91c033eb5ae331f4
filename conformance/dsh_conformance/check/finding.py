"""A check is a function from what was observed to findings; with none, it passes."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from dsh_conformance.check.observed import Observed
from dsh_conformance.trace import Record


@dataclass(frozen=True)
class Finding:
    harm: bool
    """Demonstrated, and so a ``fail``; else a suspicion, and a ``warn``."""
    cause: str
    remedy: str
    records: Sequence[Record] = ()
    since: str | None = None
    trace: str = "tour"

    @property
    def location(self) -> str | None:
        return next((record["at"] for record in self.records if record["at"]), None)


Find = Callable[[Observed], Iterable[Finding]]


@dataclass(frozen=True)
class Check:
    id: str
    promise: str
    find: Find


CHECKS: list[Check] = []


def check(area: str) -> Callable[[Find], Find]:
    """The function's name completes the id, and its docstring is the promise."""

    def register(find: Find) -> Find:
        name = find.__name__.replace("_", "-")
        CHECKS.append(Check(f"{area}.{name}", str(inspect.getdoc(find)), find))
        return find

    return register
