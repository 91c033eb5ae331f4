"""Applies every rule to one log, in one pass."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from dsh_conformance.sessionlog._blame import as_name, likely_plugin
from dsh_conformance.sessionlog._ending import Ending
from dsh_conformance.sessionlog._formats import KNOWN_TYPES, ROLES
from dsh_conformance.sessionlog._lifecycle import Lifecycle
from dsh_conformance.sessionlog._lineage import Lineage
from dsh_conformance.sessionlog._model import (
    Event,
    Inspection,
    InvalidLogError,
    Problem,
    UnjudgedLogError,
    Verdict,
)
from dsh_conformance.sessionlog._references import References
from dsh_conformance.sessionlog._rows import Rows
from dsh_conformance.sessionlog._shapes import EventCheck, Shapes
from dsh_conformance.sessionlog._store import check_place
from dsh_conformance.sessionlog._surface import Surface, check_off_surface
from dsh_conformance.sessionlog._values import need

MAX_PROBLEMS = 20


def inspect_log(path: Path | str) -> Inspection:
    """Whether a host of the log's own format will load it, and if not, why."""
    path, judge = Path(path), None
    with closing(Rows(path)) as rows:
        try:
            header = rows.header()
            judge = _Judge(header)
            judge.check_place(path)
            judge.read(rows.events())
            judge.finish(rows.count)
            fatal = []
        except InvalidLogError as error:
            fatal = [Problem(error.rule, str(error), rows.count if judge else None)]
        except UnjudgedLogError as error:
            if not (judge and judge.problems):
                raise UnjudgedLogError(str(error), error.format or rows.format) from error
            fatal = [Problem("unread", f"the rest was not read: {error}", rows.count)]
    problems = [*(judge.problems.values() if judge else ()), *fatal]
    verdict: Verdict = "invalid" if problems else "torn" if rows.torn else "ok"
    if rows.torn and not fatal:
        problems.append(Problem("torn-tail", rows.torn))
    open_turn = bool(judge and judge.ending.open_turn)
    return Inspection(path, rows.format, rows.count, verdict, problems, open_turn)


class _Judge:
    def __init__(self, header: dict[str, Any]) -> None:
        self._header = header
        self._format: int = header["version"]
        self._shapes, self._surface = Shapes(self._format), Surface(self._format)
        self._lifecycle, self._lineage = Lifecycle(self._surface), Lineage(header)
        self._ordered = [self._lineage.checks()]
        if self._format == 4:
            self._ordered += [self._lifecycle.checks(), References(self._lifecycle).checks()]
        self._follows_order = True
        self._checks: dict[str, list[EventCheck]] = {}
        self.ending = Ending()
        self.problems: dict[object, Problem] = {}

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
        otherwise = "the host does not know this type, and the event is not marked ignorable"
        need("ignorable" in event, "unknown-type", otherwise)
        if self._format == 0:
            check_off_surface(event)

    def _note(self, error: InvalidLogError, event: Event | None = None) -> None:
        problem = Problem(error.rule, str(error))
        if event:
            problem.seq, problem.type = event["seq"], as_name(event["type"])
            problem.plugin = likely_plugin(event)
        key = (problem.message, problem.type, problem.plugin)
        if key in self.problems:
            self.problems[key].count += 1
        elif len(self.problems) < MAX_PROBLEMS:
            self.problems[key] = problem
