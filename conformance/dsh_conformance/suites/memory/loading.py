"""Whether the plugin loads. If it does not, nothing else about it can be judged."""

from collections.abc import Iterator

import msgspec

from dsh_conformance.engine.area import played_of, usable_trace
from dsh_conformance.engine.assertions import given
from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.expectations import Expected, accepted_in
from dsh_conformance.engine.rule import FAIL, Finding
from dsh_conformance.suites.memory.definition import area
from dsh_conformance.suites.memory.host import MemoryHost, with_memory

PLUGIN_LOADS = "memory.plugin-loads"


@with_memory()
def memory_loaded(memory: MemoryHost) -> None:
    for accepted in memory.manifest.accept:
        memory.note("install/accepted", **msgspec.structs.asdict(accepted))
    memory.settle()
    memory.note("memory/loaded")


def accepted_findings(evidence: Evidence) -> list[Expected]:
    """The `[[accept]]` entries of the subject's manifest that cover the cell."""
    return accepted_in(evidence.trace(memory_loaded.name), evidence.cell)


def _failure_to_load(evidence: Evidence) -> Iterator[Finding]:
    for scenario in played_of((memory_loaded,), evidence):
        if failure := evidence.ended(scenario.name).first("scenario/failed", byPlugin=True):
            remedy = "`dsh-conformance check` says more, and which `profile` the plugin needs."
            yield Finding(FAIL, failure["error"], remedy, [failure])
        else:
            given(usable_trace(scenario, evidence), "memory/loaded")


area.add_rule(
    "plugin-loads",
    "The plugin installs, the host boots with it, and its rows become active.",
    (memory_loaded,),
    _failure_to_load,
)
