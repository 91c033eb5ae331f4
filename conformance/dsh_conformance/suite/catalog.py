"""Every area, and the part of them that ``--only`` selects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from dsh_conformance.errors import UsageError
from dsh_conformance.suite.areas import (
    boot,
    events,
    flush,
    llm,
    log,
    memory,
    observer,
    pre_step,
    runtime,
    steer,
    tape,
    teardown,
)
from dsh_conformance.suite.contract import Area, Contract
from dsh_conformance.suite.scenario import Scenario
from dsh_conformance.suite.surface import host_surface

AREAS: list[Area] = [
    module.area
    for module in (
        runtime,
        boot,
        pre_step,
        events,
        flush,
        llm,
        teardown,
        log,
        tape,
        steer,
        memory,
        observer,
    )
]
CONTRACTS: dict[str, Contract] = {c.id: c for area in AREAS for c in area.contracts}


@dataclass(frozen=True)
class Selection:
    contracts: list[Contract]
    snapshots: list[Area]
    with_surface: bool

    @property
    def scenarios(self) -> list[Scenario]:
        readers: list[Contract | Area] = [*self.contracts, *self.snapshots]
        read = (scenario for reader in readers for scenario in reader.scenarios)
        return list(dict.fromkeys([*[host_surface] * self.with_surface, *read]))

    @property
    def ids(self) -> list[str]:
        """In the order of a report: area by area, each one's snapshot last."""
        chosen = {c.id for c in self.contracts} | {area.snapshot_id for area in self.snapshots}
        return [result_id for result_id in all_ids() if result_id in chosen]


def all_ids() -> list[str]:
    return [i for area in AREAS for i in (*(c.id for c in area.contracts), area.snapshot_id)]


def promise_of(result_id: str) -> str:
    if result_id in CONTRACTS:
        return CONTRACTS[result_id].promise
    return next(area.snapshot_promise for area in AREAS if area.snapshot_id == result_id)


def is_chosen(only: Sequence[str]) -> Callable[[str], bool]:
    return lambda id_: not only or id_ in only or id_.partition(".")[0] in only


def select(only: Sequence[str]) -> Selection:
    names = [*(area.name for area in AREAS), *all_ids()]
    for name in only:
        if name not in names:
            close = get_close_matches(name, names, n=1)
            hint = (
                f"did you mean {close[0]}?" if close else f"areas: {', '.join(names[: len(AREAS)])}"
            )
            raise UsageError(f"--only {name!r} is no area or contract; {hint}")

    wanted = is_chosen(only)
    return Selection(
        [contract for area in AREAS for contract in area.contracts if wanted(contract.id)],
        [area for area in AREAS if wanted(area.snapshot_id)],
        with_surface=not only or "boot" in only,
    )
