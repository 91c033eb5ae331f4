"""Reopening a session: in a new process, without the plugin, and on the next host."""

from collections.abc import Iterator

from dsh_conformance.engine.assertions import given
from dsh_conformance.engine.rule import (
    FAIL,
    WARN,
    Finding,
    NotApplicable,
)
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import names, needs, uses
from dsh_conformance.suites.plugin.evidence import PluginEvidence, inactive
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor

_COMPARE = "See the api findings, or compare the hosts with `dsh-conformance diff`."
_REMEDIES = {
    "unknown to this harness": "Do not append event types of your own; keep such data in a file.",
    "lacks an identified message": "Give every message an id, as createUserMessage does.",
    "message source": "Use { kind: 'plugin', plugin: NAME } where session.header.version is below 4.",
}


def _reopens(seen: PluginEvidence, trace: Trace, how: str) -> Iterator[Finding]:
    turn = trace.first("tour/turn")
    failed = trace.first("scenario/failed")
    if turn and turn["reason"] == "error" and not seen.failed_turns:
        failed = turn
    if failed:
        error = failed["error"] or ""
        remedy = next(
            (r for words, r in _REMEDIES.items() if words in error),
            "Log only what the host can read back.",
        )
        yield Finding(FAIL, f"{how}: {error}", remedy, [failed])


@rule(
    "session",
    needs.loaded,
    needs.a_whole_tour,
    needs.a_completed_turn,
    needs.a_reopened_session(names.REOPEN),
    sees=[Sensor.COLD_READS],
    trace=names.REOPEN,
)
def reopens(seen: PluginEvidence) -> Iterator[Finding]:
    """A session reopens in a new process, and takes another turn."""
    if not seen.trace(names.REOPEN).first("host/ready"):
        raise NotApplicable("the host did not boot again")
    return _reopens(seen, seen.trace(names.REOPEN), "the session cannot be reopened")


@rule(
    "session",
    needs.loaded,
    needs.a_whole_tour,
    needs.a_completed_turn,
    needs.a_reopened_session(names.REOPEN_WITHOUT),
    sees=[Sensor.COLD_READS],
    trace=names.REOPEN_WITHOUT,
)
def reopens_without_the_plugin(seen: PluginEvidence) -> Iterator[Finding]:
    """A session reopens after the plugin is removed."""
    how = "without the plugin the session cannot be reopened"
    return _reopens(seen, seen.trace(names.REOPEN_WITHOUT), how)


def _older_version(seen: PluginEvidence) -> str:
    return str(given(seen.trace(names.UPGRADE), "upgrade/from")["dsh"])


@rule("upgrade", needs.an_upgrade, sees=[Sensor.COLD_READS], trace=names.UPGRADE)
def session_reopens(seen: PluginEvidence) -> Iterator[Finding]:
    """A session from the previous selected host reopens on this one."""
    trace, old = seen.trace(names.UPGRADE), _older_version(seen)
    control = seen.trace(names.UPGRADE_CONTROL)
    if hosts_own := control.first("scenario/failed") or control.first("tour/turn", reason="error"):
        raise NotApplicable(f"it fails without the plugin too: {hosts_own['error']}")
    return _reopens(seen, trace, f"a session written on {old} cannot be reopened")


@rule("upgrade", needs.an_upgrade, trace=names.UPGRADE)
def plugin_still_loads(seen: PluginEvidence) -> Iterator[Finding]:
    """Installed on the previous selected host, the plugin still loads on this one."""
    trace, old = seen.trace(names.UPGRADE), _older_version(seen)
    if (rows := trace.first("watch/rows")) is None:
        raise NotApplicable("the host did not boot after the upgrade")
    if lost := inactive(seen.packed["rows"], rows):
        if seen.trace(names.INSTALL).first("install/gated", plugin=seen.packed["plugin"]):
            raise NotApplicable("the version gate refuses it here, after an upgrade too")
        if companion := seen.inactive_companion(rows):
            raise NotApplicable(f"its companion {companion} does not load after the upgrade")
        cause = f"after an upgrade from {old} the host boots without {', '.join(lost)}"
        failed = trace.all("watch/fiber", own=True, state="failed")
        why = "".join(f": {fiber['error']}" for fiber in failed[:1])
        remedy = f"Make sure that it can read on {seen.dsh} what it has stored on {old}."
        yield Finding(FAIL, cause + why, remedy, [*failed, rows])


def _comparable_older(seen: PluginEvidence) -> list[PluginEvidence]:
    comparable = [older for older in seen.older if older.is_comparable]
    if not comparable or seen.failed_turns:
        raise NotApplicable("it needs two selected hosts on which the plugin's turns complete")
    return comparable


@rule("upgrade", needs.loaded, needs.a_whole_tour, sees=[Sensor.MODEL_CALLS])
def no_silent_loss(seen: PluginEvidence) -> Iterator[Finding]:
    """What the plugin does on an older selected host, it does on this one."""
    for older in reversed(_comparable_older(seen)):
        lost = older.effects_beyond(seen)
        if seen.injected_paragraphs and seen.injected_paragraphs < older.injected_paragraphs:
            missing = len(older.injected_paragraphs - seen.injected_paragraphs)
            lost.append(f"adds {missing} more paragraphs to the model's requests")
        if lost:
            yield Finding(FAIL, f"on {older.dsh}, but not here, it {'; '.join(lost)}", _COMPARE)
            break


@rule("upgrade", needs.loaded, needs.a_whole_tour, sees=[Sensor.TOOLS])
def answers_hold(seen: PluginEvidence) -> Iterator[Finding]:
    """What worked on the previous selected host still works, and a tool's answers lose nothing."""
    older = _comparable_older(seen)[-1]
    for name in sorted(uses.worked(older.tour) & uses.only_declined(seen.tour) & seen.registered):
        records = uses.records_of(name, seen.tour)
        why = next((f": {record['error']}" for record in records if record["error"]), "")
        cause = f"its {name} worked on {older.dsh}, and here fails every time{why}"
        read = (each["member"] for each in seen.tour.all("watch/missing"))
        lost = {member for member in read if history.removed_in(member, seen.dsh)}
        yield Finding(FAIL, cause, _COMPARE, records, roots=lost, lacks=sorted(lost))
    for tool in dict.fromkeys(answer["tool"] for answer in seen.tour.all("tour/answer")):
        before, now = (each.tour.all("tour/answer", tool=tool) for each in (older, seen))
        if (loss := _lost_from_answers(before, now)) and f"tool {tool}" in uses.worked(seen.tour):
            cause = f"on {older.dsh} its tool {tool} {loss}"
            yield Finding(WARN, cause, _COMPARE, seen.tour.all("watch/tool", tool=tool))


def _lost_from_answers(before: list[Record], now: list[Record]) -> str | None:
    if any(each["showsPrompts"] for each in before) and not any(
        each["showsPrompts"] for each in now
    ):
        return "answers with the session's prompts, and here it does not"
    for wording in {each["wording"] for each in before} & {each["wording"] for each in now}:
        old, new = (
            [a["numbers"] for a in side if a["wording"] == wording] for side in (before, now)
        )
        always_counted = map(all, zip(*old, strict=False))
        ever_counts = map(any, zip(*new, strict=False))
        if any(a and not b for a, b in zip(always_counted, ever_counts, strict=False)):
            return "counts something, and here the same answer has 0 in that place"
    return None
