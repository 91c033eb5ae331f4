"""What the reader returns and raises."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from dsh_conformance.errors import Exit, HarnessError
from dsh_conformance.sessionlog._formats import RULES_OF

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
    """The name in the event's type or its message's source, if the host is not known to use it."""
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

    @property
    def rules(self) -> str | None:
        """The version of DSH whose rules were applied."""
        return None if self.format is None else RULES_OF[self.format]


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


class NewerLogError(UnjudgedLogError):
    """All that the rules refuse in the log may be right for a newer host."""

    def __init__(self, message: str, format: int, rules: str) -> None:
        super().__init__(message, format)
        self.rules = rules


class UnreadStoreError(UnjudgedLogError):
    """The path is not one log but a store of sessions, which the reader cannot read."""

    def __init__(self) -> None:
        super().__init__("it is an SQLite store, and this reader cannot read the sessions in it")
