from typing import Literal

from dsh_conformance.engine.area import Area
from dsh_conformance.engine.assertions import given, require
from dsh_conformance.engine.rule import Inconclusive, NotApplicable
from dsh_conformance.protocol.trace import Record, Trace

Policy = Literal["capture", "distil", "queue", "notes", "recall"]
"""The parts of the reference plugin's own policy. They bind only a plugin that opts in."""

area = Area(
    "memory",
    "A [memory plugin](memory.md), seen from outside: the reference one, or `--subject`.",
    snapshot_kinds=("memory/",),
    about="reference-plugin",
    takes_subject=True,
)


def opted_in(trace: Trace, policy: Policy) -> None:
    """For a contract of a policy whose scenario also shows what every plugin owes."""
    if left_out := trace.first("memory/left-out", policy=policy):
        raise NotApplicable(left_out["error"])


def found(trace: Trace, fact: str = "fact", when: str = "settled") -> Record:
    return given(trace, "memory/found", fact=fact, when=when)


def require_not_lost(trace: Trace, fact: Record) -> None:
    """A fact that is not recalled is measured against a control to which nothing happened."""
    if fact["recalled"]:
        return
    control = found(trace, "control")
    if not (control["recalled"] or control["stored"]):
        raise Inconclusive("an undisturbed fact leaves no sign either, so a loss cannot be seen")
    require(fact["stored"], "a fact was lost", fact, control)
    require(not control["recalled"], "a fact is in a file, but is not recalled", fact, control)
