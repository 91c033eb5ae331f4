"""The hosts' known deviations."""

from functools import cache
from pathlib import Path

from dsh_conformance.engine.expectations import Expected, Where
from dsh_conformance.errors import HarnessError
from dsh_conformance.suites.run.catalog import CONTRACTS
from dsh_conformance.userfiles import Table, read_toml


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
