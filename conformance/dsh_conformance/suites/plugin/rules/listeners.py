from collections.abc import Iterator

from dsh_conformance.engine.rule import (
    FAIL,
    Finding,
    fail_if,
)
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor
from dsh_conformance.suites.plugin.symptoms import BUG, GUARDED, member_gone_in

# In these waterfalls the listener that answers is meant to be the last.
_ANSWERED = ("approval/", "user-questions/", "fs/", "agent/request-error", "connection/")


@rule("listeners", needs.loaded, sees=[Sensor.WATERFALLS])
def call_next(seen: PluginEvidence) -> Iterator[Finding]:
    """A waterfall listener calls `next()`, so that the listeners after it run, unless it refuses."""
    tallies = {(t["event"], t["at"]): t for t in seen.tour.all("watch/waterfall")}
    for (event, _), tally in tallies.items():
        if seen.tour.first("watch/promised", event=event):
            continue  # `turns.complete` names it
        if event.startswith(_ANSWERED) or seen.tour.first("watch/listener-threw", event=event):
            continue
        if tally["entered"] or (tally["nexts"] == 0 and tally["calls"] > (tally["refusals"] or 0)):
            skipped = tally["entered"] or tally["calls"]
            cause = f"its {event} listener returned without calling next() ({skipped} of {tally['calls']} calls)"
            yield Finding(FAIL, cause, "Await next(), and change what it returns.", [tally])


@rule("listeners", needs.loaded, sees=[Sensor.LISTENER_ERRORS])
def do_not_throw(seen: PluginEvidence) -> Iterator[Finding]:
    """No listener throws, even where the host only logs that."""
    thrown = {
        (record["event"], record["at"]): record for record in seen.tour.all("watch/listener-threw")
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
            fail_if(not GUARDED.search(cause)), cause, remedy, [record], member_gone_in(seen, cause)
        )
