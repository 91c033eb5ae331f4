from collections.abc import Iterator

from dsh_conformance.check.checks.symptoms import BUG, GUARDED, member_gone_in
from dsh_conformance.check.finding import Finding, check
from dsh_conformance.check.observed import Observed

# In these waterfalls the listener that answers is meant to be the last.
_ANSWERED = ("approval/", "user-questions/", "fs/", "agent/request-error", "connection/")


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
        if event.startswith("tools/") and not BUG.search(record["error"]):
            continue
        remedy = "Catch it in the listener."
        if "reenter" in record["error"]:
            remedy = "Do not append to a session from its own notice: defer with queueMicrotask."
        cause = f"its {event} listener threw {record['error']}"
        yield Finding(
            not GUARDED.search(cause), cause, remedy, [record], member_gone_in(seen, cause)
        )
