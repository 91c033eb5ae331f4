"""Turns, listeners, tools and commands."""

import re
from collections.abc import Iterator

from dsh_conformance.check import history
from dsh_conformance.check.finding import Finding, check
from dsh_conformance.check.observed import Observed
from dsh_conformance.trace import Record

_BUG = re.compile(
    r"\b(?:Type|Reference)Error\b(?!: fetch failed)|is not a function|is not iterable|without inject"
)
_GUARDED = re.compile(r"dsh-conformance refused|fetch failed")
# In these waterfalls the listener that answers is meant to be the last.
_ANSWERED = ("approval/", "user-questions/", "fs/", "agent/request-error", "connection/")
_TOOL_NAME = re.compile(r"[\w-]{1,128}", re.ASCII)
_REMEDIES = {
    "source kind": "Use the plugin's own name as the source kind where session.header.version is 4 or more.",
    "prompt variable": "The host interpolates {{...}} in prompt sections: put such text in a message instead.",
}


def _since(seen: Observed, error: str) -> str | None:
    """When the member went whose absence this error is about."""
    members = (read["member"] for read in seen.tour.all("watch/missing"))
    named = (member for member in members if f".{member.rpartition('.')[2]}" in error)
    return next(filter(None, (history.removed_in(member, seen.dsh) for member in named)), None)


@check("turns")
def complete(seen: Observed) -> Iterator[Finding]:
    """Every turn that completes without the plugin completes with it."""
    tour = seen.running
    for error in dict.fromkeys(turn["error"] for turn in seen.failed_turns):
        turns = [turn for turn in seen.failed_turns if turn["error"] == error]
        steps = ", ".join(turn["step"] for turn in turns)
        why = error or f"the turn's end is {turns[0]['reason'] or 'missing'}"
        thrown = [r for r in tour.all("watch/") if r["error"] and why in r["error"]]
        remedy = next(
            (r for words, r in _REMEDIES.items() if words in why), "Keep the error out of the turn."
        )
        if _GUARDED.search(why):
            remedy = "Let the turn go on when the plugin's server cannot be reached, or pass --allow-host."
        yield Finding(
            True,
            f"{why} (turns that failed: {steps})",
            remedy,
            [*thrown, *turns],
            _since(seen, why),
        )
    if blocked := tour.all("tour/turn", reason="blocked"):
        cause = f"it rejected the turns {', '.join(turn['step'] for turn in blocked)}"
        yield Finding(
            bool(blocked[0]["step"] == "text"), cause, "Reject only what it is meant to.", blocked
        )
    compacted, control = (
        trace.first("command/result", command="compact") for trace in (tour, seen.control)
    )
    if (
        compacted
        and control
        and control["result"] == "success" != compacted["result"]
        and not seen.failed_turns
    ):
        yield Finding(
            True, f"compaction fails: {compacted['error']}", "Let /compact finish.", [compacted]
        )


@check("turns")
def keep_the_hosts_context(seen: Observed) -> Iterator[Finding]:
    """AGENTS.md and the workspace's skills still reach the model."""
    now, before = (trace.first("tour/requests") for trace in (seen.running, seen.control))
    if (
        now
        and before
        and now["count"]
        and (lost := sorted(set(before["context"]) - set(now["context"])))
    ):
        cause = f"{' and '.join(lost)} no longer reach the model"
        yield Finding(True, cause, "Add to the messages that next() returns; do not replace them.")


@check("listeners")
def call_next(seen: Observed) -> Iterator[Finding]:
    """A waterfall listener calls `next()`, so that the listeners after it run."""
    tallies = {(t["event"], t["at"]): t for t in seen.running.all("watch/waterfall")}
    for (event, _), tally in tallies.items():
        if event.startswith(_ANSWERED) or seen.tour.first("watch/listener-threw", event=event):
            continue
        if tally["entered"] or tally["nexts"] == 0:
            skipped = tally["entered"] or tally["calls"]
            cause = f"its {event} listener returned without calling next() ({skipped} of {tally['calls']} calls)"
            yield Finding(True, cause, "Await next(), and change what it returns.", [tally])


@check("listeners")
def do_not_throw(seen: Observed) -> Iterator[Finding]:
    """No listener throws, even where the host only logs that."""
    thrown = {
        (record["event"], record["at"]): record
        for record in seen.running.all("watch/listener-threw")
    }
    for (event, _), record in thrown.items():
        # Throwing is how a listener around a tool refuses the call.
        if event.startswith("tools/") and not _BUG.search(record["error"]):
            continue
        remedy = "Catch it in the listener."
        if "reenter" in record["error"]:
            remedy = "Do not append to a session from its own notice: defer with queueMicrotask."
        cause = f"its {event} listener threw {record['error']}"
        yield Finding(not _GUARDED.search(cause), cause, remedy, [record], _since(seen, cause))


@check("errors")
def none_is_swallowed(seen: Observed) -> Iterator[Finding]:
    """The plugin logs no error, and catches none that the host throws at it."""
    tour = seen.running
    elsewhere = [
        r["error"]
        for kind in ("listener-threw", "fiber", "tool-threw")
        for r in tour.all(f"watch/{kind}")
    ]
    elsewhere += [turn["error"] for turn in tour.all("tour/turn")]
    # When the model fails or a turn is cancelled, logging an error is right.
    upsets = [r for r in tour.all("tour/begin") if r["step"] in ("cancel", "model-failure")]

    def is_news(record: Record) -> bool:
        told = any(
            error and error.rpartition("Error: ")[2] in record["error"] for error in elsewhere
        )
        step = tour.before(record).all("tour/begin")[-1:]
        provoked = bool(step) and step[0] in upsets and not _BUG.search(record["error"])
        return not (told or provoked or _GUARDED.search(record["error"]))

    for record in filter(is_news, tour.all("watch/host-threw")):
        cause = (
            f"the host refused its call of {record['member']}, and it carried on: {record['error']}"
        )
        yield Finding(
            not seen.effects, cause, "Make the call in a way that the host accepts.", [record]
        )
    # One for each place: the text may carry an id that differs each time.
    logged = {r["at"] or r["error"]: r for r in filter(is_news, tour.all("watch/logged"))}
    for record in logged.values():
        is_bug = bool(_BUG.search(record["error"]))
        if is_bug or record["level"] == "error":
            harm = is_bug and (record["level"] == "error" or not seen.effects)
            cause = f"it only logged: {record['error']}"
            yield Finding(harm, cause, "Fix what it logs.", [record], _since(seen, cause))


@check("tools")
def schemas_are_valid(seen: Observed) -> Iterator[Finding]:
    """Each tool has a name and parameters that a model's API accepts."""
    for tool in seen.running.all("tour/tool"):
        where = [*seen.tour.all("watch/tool", tool=tool["tool"]), tool]
        if not tool["takesObject"]:
            cause = f"the parameters of {tool['tool']} are not a JSON Schema of type object"
            yield Finding(True, cause, "Give { type: 'object', properties: { ... } }.", where)
        if not _TOOL_NAME.fullmatch(tool["tool"]):
            cause = f"{tool['tool']!r} is not a valid name for a tool"
            yield Finding(True, cause, "Use only letters, digits, _ and -.", where)


@check("tools")
def work(seen: Observed) -> Iterator[Finding]:
    """The host accepts each tool's output. A tool may decline made-up arguments."""
    tour = seen.running
    for name in (tool["tool"] for tool in tour.all("tour/tool")):
        where = tour.all("watch/tool", tool=name)
        for result in tour.all("watch/tool-result", tool=name, code="INVALID_TOOL_OUTPUT"):
            yield Finding(
                True, result["error"], "Make the value fit output.schema.", [*where, result]
            )
        for thrown in tour.all("watch/tool-threw", tool=name):
            since = _since(seen, thrown["error"])
            if since or re.search(
                r"ReferenceError|is not a function|without inject|Cannot read prop", thrown["error"]
            ):
                certain = bool(since) or "Cannot read prop" not in thrown["error"]
                yield Finding(
                    certain, f"{name} threw {thrown['error']}", "Fix the tool.", [thrown], since
                )
        for waited in tour.all("tour/tool-waited", tool=name):
            remedy = "If it waits for a person or a server, accept this finding."
            yield Finding(False, f"{name} had not answered after 5 s", remedy, [*where, waited])


@check("commands")
def run(seen: Observed) -> Iterator[Finding]:
    """Each slash command runs without throwing."""
    own = seen.added("tour/offered", "commands")
    for result in seen.running.all("command/result", result="threw"):
        if result["command"] in own:
            cause = f"/{result['command']} threw {result['error']}"
            remedy = "Return { kind: 'success' } or { kind: 'error', text }."
            yield Finding(bool(_BUG.search(cause)), cause, remedy, [result], _since(seen, cause))
