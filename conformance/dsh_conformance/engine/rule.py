"""A rule is a promise, the evidence that it needs, and a pure function from that to findings."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from dsh_conformance.protocol.trace import Record
from dsh_conformance.report.model import About

E = TypeVar("E")


class Inconclusive(Exception):
    """The evidence does not show what the promise is about."""


class NotApplicable(Exception):
    """The promise cannot apply to this host or plugin."""


class Severity(IntEnum):
    """From the least to the most serious."""

    WARN = 1
    """A suspicion."""
    DOUBT = 2
    """Something went wrong, but it is not shown whose fault that is."""
    FAIL = 3
    """Harm that was demonstrated."""


WARN, DOUBT, FAIL = Severity.WARN, Severity.DOUBT, Severity.FAIL


def fail_if(is_harmful: object) -> Severity:
    return FAIL if is_harmful else WARN


@dataclass(frozen=True)
class Finding:
    severity: Severity
    cause: str
    remedy: str | None = None
    records: Sequence[Record] = ()
    since: str | None = None
    trace: str | None = None
    """The trace that holds the records, if that is not the rule's first."""
    diff: Sequence[str] = ()
    place: str | None = None
    """The plugin's file, if none of the records names one."""
    roots: Set[str] = frozenset()
    """What it comes from, such as the text of an error. Findings that share one are told once."""
    lacks: Sequence[str] = ()
    """The names that the plugin needs and the host does not have, by which plugins are grouped."""
    tells_more: bool = False
    """It also says what comes of its root, so it is the one to stay."""


Need = Callable[[E], object]
"""Raises Inconclusive or NotApplicable if the evidence lacks something."""


@dataclass(frozen=True)
class Rule(Generic[E]):
    id: str
    promise: str
    about: About
    traces: tuple[str, ...]
    """The names of the traces that it reads."""
    find: Callable[[E], Iterable[Finding]]
    needs: tuple[Need[E], ...] = ()
    """Without these, nothing can be said."""
    needs_to_pass: tuple[Need[E], ...] = ()
    """Without these a finding still counts, but the absence of one proves nothing."""
    is_snapshot: bool = False
    source: str = ""
    """The file in upstream's repository that makes the promise."""
    hosts: str = ""
    """In words, the versions that make it, if not all do."""
