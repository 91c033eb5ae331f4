"""The ``log`` command. Its output is metadata only, and safe to paste into a bug report."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec

from dsh_conformance.console import counted
from dsh_conformance.errors import Exit, UsageError
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.upgrade import SessionAnswer
from dsh_conformance.sessionlog import (
    Inspection,
    NewerLogError,
    Problem,
    UnjudgedLogError,
    UnreadStoreError,
    find_logs,
    inspect_log,
    project_name,
)

Entry = dict[str, Any]
OpenAll = Callable[[list[Path]], list[SessionAnswer]]
_NOT_MIGRATED = "Migration to a newer DSH was not judged; --dsh SPEC has that host open the logs."


def log(paths: Sequence[Path], *, as_json: bool, open_all: OpenAll | None = None) -> Exit:
    """With ``open_all`` a real host judges the logs, in place of the reader's rules."""
    redactor = Redactor()
    # The host spells the home into the names of its project folders too.
    redactor.hide(project_name(str(Path.home()))[:-1], "--~-")
    sessions: list[Entry] = []
    unjudged: list[Entry] = []

    def give_up(path: object, error: UnjudgedLogError) -> None:
        unjudged.append(
            {
                "path": redactor.line(str(path)),
                "format": error.format,
                "reason": redactor.line(str(error)),
                "rules": error.rules if isinstance(error, NewerLogError) else None,
                "store": isinstance(error, UnreadStoreError),
            }
        )

    def unreadable(error: OSError) -> None:
        give_up(error.filename, UnjudgedLogError(f"it cannot be read: {error.strerror}"))

    logs: list[Path] = []
    for path in paths:
        failures = len(unjudged)
        found = list(find_logs(path, unreadable))
        if not found and len(unjudged) == failures:
            raise UsageError(f"{path} holds no session log")
        logs += found
    logs = list(dict.fromkeys(logs))
    if open_all:
        answers = open_all(logs)
        answers += [SessionAnswer(each["path"], "unjudged", each["reason"]) for each in unjudged]
        return _conclude_migration(answers, redactor, as_json=as_json)
    for path in logs:
        try:
            sessions.append(_entry(inspect_log(path), redactor))
        except UnjudgedLogError as error:
            give_up(path, error)

    if as_json:
        print(json.dumps({"sessions": sessions, "unjudged": unjudged}, indent=2))
    else:
        _show(sessions, unjudged)
    if any(session["verdict"] == "invalid" for session in sessions):
        return Exit.BROKEN
    return Exit.UNJUDGED if unjudged else Exit.OK


def _conclude_migration(answers: list[SessionAnswer], redactor: Redactor, *, as_json: bool) -> Exit:
    for answer in answers:
        answer.path, answer.cause = redactor.line(answer.path), redactor.line(answer.cause)
    tally = Counter(answer.verdict for answer in answers)
    if as_json:
        print(json.dumps({"sessions": msgspec.to_builtins(answers)}, indent=2))
    else:
        for answer in sorted(answers, key=lambda each: each.verdict != "opens"):
            print(
                f"{answer.verdict:<9}{answer.path}" + (answer.cause and f"\n{'':<9}{answer.cause}")
            )
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in tally.items())
        print(f"{counted(len(answers), 'session')}: {verdicts}")
    return Exit.BROKEN if tally["refused"] else Exit.UNJUDGED if tally["unjudged"] else Exit.OK


def _entry(found: Inspection, redactor: Redactor) -> Entry:
    def safe(problem: Problem) -> Problem:
        kind, plugin = (name and redactor.line(name) for name in (problem.type, problem.plugin))
        return replace(problem, type=kind, plugin=plugin)

    return {
        "path": redactor.line(str(found.path)),
        "format": found.format,
        "rules": found.rules,
        "events": found.events,
        "verdict": found.verdict,
        "problems": [asdict(safe(problem)) for problem in found.problems],
        "openTurn": found.open_turn,
    }


def _show(sessions: list[Entry], unjudged: list[Entry]) -> None:
    # What needs attention comes last, where a long listing leaves the eye.
    for session in sorted(sessions, key=lambda s: ("ok", "torn", "invalid").index(s["verdict"])):
        facts = [] if session["format"] is None else [f"format {session['format']}"]
        facts.append(counted(session["events"], "event"))
        if session["openTurn"]:
            facts.append("last turn open")
        if session["rules"]:
            facts.append(f"rules of DSH {session['rules']}")
        print(f"{session['verdict']:<9}{session['path']} ({', '.join(facts)})")
        for problem in session["problems"]:
            print(f"{'':<9}{_describe(Problem(**problem))}")
    for entry in unjudged:
        print(f"unjudged {entry['path']}\n{'':<9}{entry['reason']}")
    stores = sum(entry["store"] for entry in unjudged)
    tally = Counter(session["verdict"] for session in sessions)
    tally += Counter(unjudged=len(unjudged) - stores)
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in tally.items())
    totals = [f"{counted(tally.total(), 'session')}: {verdicts}"] if tally else []
    if stores:
        totals.append(f"{counted(stores, 'store')} not read")
    print(_NOT_MIGRATED)
    print("; ".join(totals))


def _describe(problem: Problem) -> str:
    where = "" if problem.seq is None else f" at seq {problem.seq}"
    where += f" ({problem.type})" if problem.type else ""
    where += f" and {problem.count - 1} more" if problem.count > 1 else ""
    line = f"{problem.rule}{where}: {problem.message}"
    if problem.plugin:
        line += (
            f"; DSH is not known to use the name {problem.plugin}, so look for a plugin that does"
        )
    return line
