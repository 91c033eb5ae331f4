"""The hosts' known deviations, and those that a fork keeps in a file of its own."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path

from dsh_conformance.engine.expectations import Expected, Where
from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.report.model import CellReport, Fork, OwnDeviation
from dsh_conformance.suites.run.catalog import CONTRACTS
from dsh_conformance.userfiles import Table, read_toml
from dsh_conformance.versions import canonical, known


class Deviations(Table, frozen=True):
    contract: list[Expected] = []
    no_start: list[Where] = []


def read(path: Path) -> Deviations:
    parsed = read_toml(path, Deviations)
    for entry in parsed.contract:
        if entry.id not in CONTRACTS:
            raise HarnessError(f"{path.name} names the unknown contract {entry.id}")
    return parsed


@cache
def deviations() -> Deviations:
    return read(Path(__file__).with_name("deviations.toml"))


class ForkFile(Table, frozen=True):
    base: str | None = None
    contract: list[Expected] = []

    def apply_to(self, cell: CellReport) -> None:
        """A published host that is run beside the fork stays what it is."""
        if cell.dsh in known().dsh and cell.dsh_source in ("pypi", "npm"):
            return
        entries = (entry for entry in self.contract if entry.covers(cell, cell.dsh))
        own = [OwnDeviation(entry.id, entry.reason, entry.containing) for entry in entries]
        cell.fork = Fork(self.base and canonical(self.base), own)


def read_fork(path: Path) -> ForkFile:
    parsed = read_toml(path, ForkFile)
    if parsed.base is not None and canonical(parsed.base) is None:
        example = known().default_dsh[-1]
        raise UsageError(f"{path}: `base` is {parsed.base!r}, not a version such as {example}")
    for entry in parsed.contract:
        if entry.id not in CONTRACTS:
            close = get_close_matches(entry.id, CONTRACTS, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise UsageError(f"{path}: {entry.id!r} is no contract{hint}")
    return parsed
