"""Every area, and the part of them that ``--only`` selects."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from dsh_conformance.errors import UsageError
from dsh_conformance.suite.areas import (
    boot,
    events,
    flush,
    llm,
    memory,
    pre_step,
    runtime,
    teardown,
)
from dsh_conformance.suite.contract import Area, Contract
from dsh_conformance.suite.scenario import Scenario

AREAS: list[Area] = [
    module.area for module in (runtime, boot, pre_step, events, flush, llm, teardown, memory)
]
CONTRACTS: dict[str, Contract] = {c.id: c for area in AREAS for c in area.contracts}


@dataclass(frozen=True)
class Selection:
    contracts: list[Contract]
    snapshots: list[Area]

    @property
    def scenarios(self) -> list[Scenario]:
        readers: list[Contract | Area] = [*self.contracts, *self.snapshots]
        return list(dict.fromkeys(scenario for r in readers for scenario in r.scenarios))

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


def select(only: Sequence[str]) -> Selection:
    names = [*(area.name for area in AREAS), *all_ids()]
    for name in only:
        if name not in names:
            close = get_close_matches(name, names, n=1)
            hint = (
                f"did you mean {close[0]}?" if close else f"areas: {', '.join(names[: len(AREAS)])}"
            )
            raise UsageError(f"--only {name!r} is no area or contract; {hint}")

    def wanted(area: Area, result_id: str) -> bool:
        return not only or area.name in only or result_id in only

    return Selection(
        [contract for area in AREAS for contract in area.contracts if wanted(area, contract.id)],
        [area for area in AREAS if wanted(area, area.snapshot_id)],
    )
