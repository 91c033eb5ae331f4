"""From the results and traces of a rehearsal to what a user is told."""

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from dsh_conformance.plugins import installing
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport
from dsh_conformance.report.upgrade import (
    PluginAnswer,
    PluginVerdict,
    ProfileAnswer,
    SessionAnswer,
)
from dsh_conformance.suites.plugin.rules.package import passes_the_version_gate
from dsh_conformance.suites.upgrade.together import troubles, why_unjudged
from dsh_conformance.suites.upgrade.user_home import Member

_WANTS_A_CREDENTIAL = re.compile(r"(?i)api.?key|credential|\btoken\b.*(required|missing|not set)")
_FATAL = ("load.rows-activate", "turns.complete", "process.stays-up", "browser.app-starts")
_LOCKS_THE_UI = "the whole UI is locked out"


def verdict_of(cell: CellReport) -> tuple[PluginVerdict, str]:
    """With its cause, and leaving the version gate aside."""
    broken = [r for r in cell.results if r.is_broken and r.id != passes_the_version_gate.id]
    if broken:
        first = min(broken, key=lambda result: (not result.lacks, result.id not in _FATAL))
        return "broken", first.message
    doubts = [result.message for result in cell.results if result.verdict == "inconclusive"]
    if doubts or not cell.results or cell.status in ("error", "unsupported"):
        return "unjudged", next(iter(doubts), cell.reason)
    return "works", ""


def is_gated(cell: CellReport) -> bool:
    return any(r.is_broken and r.id == passes_the_version_gate.id for r in cell.results)


def fails_by_itself(cell: CellReport) -> bool:
    """Whether any set would fail with this plugin in it."""
    broken = [result for result in cell.results if result.is_broken]
    return any(r.id in _FATAL or r.area == "load" or _LOCKS_THE_UI in r.message for r in broken)


def plugin_answer(
    member: Member, profile: str, new: CellReport, old: CellReport | None
) -> PluginAnswer:
    verdict, cause = verdict_of(new)
    answer = PluginAnswer(member.name, member.plugin.version, profile, verdict, cause)
    if old:
        answer.before = "skipped" if is_gated(old) else verdict_of(old)[0]
    if verdict == "broken" and answer.before != "works" and _lacks_what_a_copy_lacks(member, cause):
        answer.verdict = "unjudged"
        answer.cause = f"it may need something of yours that is not copied: {cause}"
        answer.before = answer.before and "unjudged"
    if is_gated(new):
        outcomes = {
            "works": "",
            "broken": f"; if it is allowed, it fails: {cause}",
            "unjudged": f"; whether it would work could not be judged: {cause}",
        }
        answer.cause = (
            f"it does not declare that it supports DSH {new.dsh}{outcomes[answer.verdict]}"
        )
        answer.verdict, answer.if_allowed = "skipped", answer.verdict
    return answer


def _lacks_what_a_copy_lacks(member: Member, cause: str) -> bool:
    is_outside = member.source.is_symlink() or not member.is_a_bundle
    misses_a_module = re.search(r"Cannot find (module|package) '(?!@deepseek-ai/)", cause)
    return bool(_WANTS_A_CREDENTIAL.search(cause) or (is_outside and misses_a_module))


def advice(answer: PluginAnswer, member: Member, dsh: str) -> str:
    def command(*words: str) -> str:
        return shlex.join(["dsh", "plugin", "--profile", answer.profile, *words])

    if answer.verdict in ("works", "unjudged"):
        return ""
    newer, lead = answer.newer, ""
    if newer and newer.verdict == "works":
        return (
            f"Its version {newer.version} works: {command('add', f'{answer.name}@{newer.version}')}"
        )
    if newer:
        state = {"skipped": "is skipped too", "broken": "fails too"}.get(newer.verdict)
        lead = f"Its version {newer.version} {state or 'could not be judged'}. "
    if answer.if_allowed == "works":
        allow = command(*installing.exemption(member.plugin, dsh))
        return (
            f"{lead}It worked here once it was allowed, so after the upgrade you can run: {allow}"
        )
    remove = command("remove", answer.name)
    if not member.is_a_bundle:
        remove = "take its row out of cordis.patch.yml"
    if answer.before == answer.verdict:
        return (
            f"{lead}Waiting with the upgrade would not help. Ask its author, or remove it: {remove}"
        )
    return f"{lead}Wait for its author before you upgrade, or remove it: {remove}"


def profile_answer(name: str, trace: Trace) -> ProfileAnswer:
    found = [each for each in troubles(trace) if each.stage != "load"]
    stages, reason = {each.stage for each in found}, why_unjudged(trace)
    cause = next((each.cause for each in found), reason or "")
    answer = ProfileAnswer(name, cause=cause, is_judged=reason is None)
    if "boot" in stages or trace.first("host/ready"):
        answer.boots = "boot" not in stages
    if "turn" in stages or trace.first("tour/turn"):
        answer.takes_a_turn = "turn" not in stages
    if "page" in stages or trace.first("page/opened"):
        answer.draws_the_ui = "page" not in stages
    return answer


def session_answers(
    paths: Sequence[Path], trace: Trace, members: Iterable[Member] = ()
) -> list[SessionAnswer]:
    """One for each of the paths that the trace was recorded for."""
    records = {record["number"]: record for record in trace.all("upgrade/log")}
    failure = trace.first("scenario/failed")
    untried = failure["error"] if failure else "it is no log that the host could be given"
    writer_of, answers = cache(lambda name, kind: _writer(name, kind, list(members))), []
    for number, path in enumerate(paths):
        if (record := records.get(number)) is None or record["opens"] is None:
            answers.append(
                SessionAnswer(str(path), "unjudged", record["error"] if record else untried)
            )
        elif record["opens"]:
            answers.append(SessionAnswer(str(path), "opens"))
        else:
            writer = writer_of(record["plugin"], record["type"]) if record["plugin"] else None
            cause = record["error"] + (f" (written by {writer})" if writer else "")
            answers.append(SessionAnswer(str(path), "refused", cause, writer))
    return answers


def _writer(name: str, kind: str | None, members: Sequence[Member]) -> str:
    """The installed plugin behind the name that a record gives its author, or else that name."""
    sought = kind if kind and kind.startswith(f"{name}/") else name
    found = {m.name for m in members if name in (m.name, *m.plugin.rows)}
    found = found or {member.name for member in members if member.mentions(sought)}
    return found.pop() if len(found) == 1 else name
