"""What the reader returns and raises."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from dsh_conformance.errors import Exit, HarnessError

Event = dict[str, Any]
Verdict = Literal["ok", "torn", "invalid"]


@dataclass
class Problem:
    """Holds nothing of the conversation."""

    rule: str
    message: str
    seq: int | None = None
    type: str | None = None
    plugin: str | None = None
    """A guess, from the event's type or the source of its message."""
    count: int = 1
    """How many events have this same problem; ``seq`` is the first of them."""


@dataclass
class Inspection:
    path: Path
    format: int | None
    events: int
    verdict: Verdict
    problems: list[Problem]
    open_turn: bool
    """The last turn has no end, so the host closes it as interrupted."""


class InvalidLogError(HarnessError):
    """The log breaks a rule by which the host loads it."""

    exit_code = Exit.BROKEN

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class UnjudgedLogError(HarnessError):
    """The file cannot be read, is past a limit, or has a format that the reader does not know."""

    def __init__(self, message: str, format: int | None = None) -> None:
        super().__init__(message)
        self.format = format
