"""Applies every rule to one log, in one pass."""

import math
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from dsh_conformance.sessionlog._blame import foreign_name
from dsh_conformance.sessionlog._ending import Ending
from dsh_conformance.sessionlog._formats import ANNOUNCED_TYPES, KNOWN_TYPES, ROLES
from dsh_conformance.sessionlog._growth import Growth
from dsh_conformance.sessionlog._lifecycle import Lifecycle
from dsh_conformance.sessionlog._lineage import Lineage
from dsh_conformance.sessionlog._model import (
    Event,
    Inspection,
    InvalidLogError,
    Problem,
    UnjudgedLogError,
    UnreadStoreError,
    Verdict,
)
from dsh_conformance.sessionlog._references import References
from dsh_conformance.sessionlog._rows import Rows
from dsh_conformance.sessionlog._shapes import EventCheck, Shapes
from dsh_conformance.sessionlog._store import check_not_superseded, check_place, is_store
from dsh_conformance.sessionlog._surface import Surface, check_off_surface
from dsh_conformance.sessionlog._values import as_name, need

MAX_PROBLEMS = 20
_BETWEEN_EVENTS = frozenset({
    "turn", "step", "tool-call", "surface", "sources", "system-head",
    "compaction", "retry", "title", "command", "dispatch", "tool-change",
})  # fmt: skip
"""The rules that an event can break through the fault of another."""


def inspect_log(path: Path | str, *, by_host_alone: bool = False) -> Inspection:
    """Whether a host of the log's own format will load it, and if not, why.

    With ``by_host_alone`` the question is about the host that wrote the log, with no plugin's help.
    What that host has added to the format is then taken as right, and the rest is judged.
    """
    path, judge = Path(path), None
    if is_store(path):
        raise UnreadStoreError
    session_id = path.parent.name
    with closing(Rows(path)) as rows:
        try:
            header = rows.header()
            rows.growth.is_hosts_alone = by_host_alone
            session_id, judge = header["id"], _Judge(header, rows.growth)
            judge.check_place(path)
            judge.read(rows.events())
            judge.finish(rows.count)
            fatal = []
        except InvalidLogError as error:
            fatal = [Problem(error.rule, str(error), rows.count if judge else None)]
        except UnreadStoreError:
            raise
        except UnjudgedLogError as error:
            if not (judge and judge.problems()):
                raise UnjudgedLogError(str(error), error.format or rows.format) from error
            fatal = [Problem("unread", f"the rest was not read: {error}", rows.count)]
    problems = [*(judge.problems() if judge else ()), *fatal]
    try:
        check_not_superseded(path, session_id, is_invalid=bool(problems))
    except UnjudgedLogError as error:
        error.format = rows.format
        raise
    if judge and rows.growth.signs and not problems and (judge.doubts() or not by_host_alone):
        raise rows.growth.error(judge.doubts())
    verdict: Verdict = "invalid" if problems else "torn" if rows.torn else "ok"
    if rows.torn and not fatal:
        problems.append(Problem("torn-tail", rows.torn))
    open_turn = bool(judge and judge.ending.open_turn)
    return Inspection(path, rows.format, rows.count, verdict, problems, open_turn)


class _Judge:
    def __init__(self, header: dict[str, Any], growth: Growth) -> None:
        self._header = header
        self._growth = growth
        self._format: int = header["version"]
        self._shapes, self._surface = Shapes(self._format, growth), Surface(self._format)
        self._lifecycle, self._lineage = Lifecycle(self._surface), Lineage(header, growth)
        self._ordered = [self._lineage.checks()]
        if self._format == 4:
            self._ordered += [self._lifecycle.checks(), References(self._lifecycle).checks()]
        self._follows_order = True
        self._checks: dict[str, list[EventCheck]] = {}
        self._met_unknown = False
        self._certain: dict[object, Problem] = {}
        self._doubtful: dict[object, Problem] = {}
        self.ending = Ending()

    def problems(self) -> list[Problem]:
        """With a sign of a newer host, only those that no host would accept."""
        found = [*self._certain.values(), *(() if self._growth.signs else self._doubtful.values())]
        return sorted(found, key=self._position)[:MAX_PROBLEMS]

    def doubts(self) -> list[str]:
        return [
            f"`{problem.type}` at seq {problem.seq} ({problem.rule})"
            for problem in self._doubtful.values()
        ]

    @staticmethod
    def _position(problem: Problem) -> float:
        if problem.seq is None:
            return -1 if problem.rule == "place" else math.inf
        return problem.seq

    def check_place(self, path: Path) -> None:
        try:
            check_place(path, self._header)
        except InvalidLogError as error:
            self._note(error)
        except OSError as error:
            raise UnjudgedLogError(f"its folder cannot be read: {error.strerror}") from error

    def read(self, events: Iterator[Event]) -> None:
        known = KNOWN_TYPES[self._format]
        for event in events:
            kind = event["type"]
            try:
                if kind not in known:
                    self._check_unknown(event)
                    continue
                if len(event) > 4 and kind not in ROLES:
                    check_off_surface(event)
                if (checks := self._checks.get(kind)) is None:
                    checks = self._checks[kind] = self._checks_for(kind)
                for check in checks:
                    check(event)
            except InvalidLogError as error:
                self._note(error, event)
                if kind in known and self._follows_order:
                    # From here on the state is a guess, and all that it shows would be noise.
                    self._follows_order, self._checks = False, {}

    def finish(self, events: int) -> None:
        if not self._follows_order:
            return
        try:
            self._lifecycle.finish()
            self._lineage.finish(events)
            self.ending.finish()
        except InvalidLogError as error:
            self._note(error)

    def _checks_for(self, kind: str) -> list[EventCheck]:
        checks = self._shapes.checks(kind)
        tables = [self.ending.checks()]
        if self._follows_order:
            checks += [self._surface.accept] if kind in ROLES else []
            tables += self._ordered
        return checks + [table[kind] for table in tables if kind in table]

    def _check_unknown(self, event: Event) -> None:
        kind = event["type"]
        if "ignorable" in event:
            if self._format == 0:
                check_off_surface(event)
            return
        # The announced types play no part in turns, steps or the surface. Any other may.
        self._met_unknown |= kind not in ANNOUNCED_TYPES and self._growth.could_add(kind)
        otherwise = "the host does not know this type, and the event is not marked ignorable"
        need(self._growth.is_hosts(kind), "unknown-type", otherwise)
        self._growth.note(f"the event type `{kind}`")

    def _is_doubtful(self, rule: str, event: Event) -> bool:
        if rule == "unknown-type":
            return self._growth.could_add(event["type"])
        return self._met_unknown and rule in _BETWEEN_EVENTS

    def _note(self, error: InvalidLogError, event: Event | None = None) -> None:
        problem = Problem(error.rule, str(error))
        if event:
            problem.seq, problem.type = event["seq"], as_name(event["type"])
            problem.plugin = None if error.rule in _BETWEEN_EVENTS else foreign_name(event)
        noted = self._doubtful if event and self._is_doubtful(error.rule, event) else self._certain
        key = (problem.message, problem.type, problem.plugin)
        if key in noted:
            noted[key].count += 1
        elif len(noted) < MAX_PROBLEMS:
            noted[key] = problem
