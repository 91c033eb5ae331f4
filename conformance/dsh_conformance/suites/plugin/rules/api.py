"""Names that the plugin uses and this host lacks. Asking for one is harmless if it then copes."""

from collections.abc import Iterator, Sequence

from dsh_conformance.engine.rule import (
    FAIL,
    WARN,
    Finding,
    Severity,
    fail_if,
)
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor

_CORE_NAMESPACES = ("agent/", "session/", "llm/", "tools/")


def _remedy(name: str) -> str:
    successors = history.SUCCESSORS.get(name)
    return (
        f"Use {successors[0]} where the host lacks {name}." if successors else f"Do without {name}."
    )


def _severity(seen: PluginEvidence, witnesses: Sequence[PluginEvidence]) -> Severity | None:
    """A selected host that still has the name shows what is lost; None if nothing is."""
    comparable = [older for older in witnesses if older.is_loaded and older.effects]
    if comparable:
        return FAIL if comparable[-1].effects_beyond(seen) else None
    return fail_if(seen.does_nothing and not witnesses)


@rule("api", needs.installed, sees=[Sensor.MEMBERS, Sensor.ROWS])
def members_exist(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin depends on no member of a service, Session or Agent that this host has lost."""
    tour = seen.tour
    for member in dict.fromkeys(read["member"] for read in tour.all("watch/missing")):
        since = history.removed_in(member, seen.dsh)
        reads = tour.all("watch/missing", member=member)
        copes = any(tour.first("watch/used", member=m) for m in history.SUCCESSORS.get(member, ()))
        if since is None or copes:
            continue
        name = member.rpartition(".")[2]
        crashed = any(name in error and "TypeError" in error for error in seen.errors)
        witnesses = [o for o in seen.older if not o.tour.first("watch/missing", member=member)]
        severity = _severity(seen, witnesses) if seen.is_loaded else None
        if crashed and (not seen.is_loaded or seen.failed_turns or seen.does_nothing):
            severity = FAIL
        if severity:
            cause = f"it reads {member}, which this host does not have"
            yield Finding(severity, cause, _remedy(member), reads, since)


@rule("api", needs.loaded, sees=[Sensor.LISTENERS, Sensor.EVENT_NAMES])
def events_exist(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin depends on no event that this host no longer dispatches."""
    tour = seen.tour
    dispatched = {name for record in seen.control.all("host/events") for name in record["names"]}
    for event in dict.fromkeys(listener["event"] for listener in tour.all("watch/listener")):
        if event in dispatched or tour.first("watch/listener-ran", event=event):
            continue
        listeners = tour.all("watch/listener", event=event)
        since = history.removed_in(event, seen.dsh)
        copes = any(
            tour.first("watch/listener-ran", event=e) for e in history.SUCCESSORS.get(event, ())
        )
        if since and not copes:
            witnesses = [o for o in seen.older if o.tour.first("watch/listener-ran", event=event)]
            severity = _severity(seen, witnesses)
            if severity:
                cause = f"it listens for {event}, which this host never dispatches"
                yield Finding(severity, cause, _remedy(event), listeners, since)
        elif event.startswith(_CORE_NAMESPACES) and not history.hosts_with(event):
            cause = f"it listens for {event}, which no known host dispatches"
            yield Finding(WARN, cause, "Check the event's name.", listeners)
