"""Names that the plugin uses and this host lacks. Asking for one is harmless if it then copes."""

from collections.abc import Iterator

from dsh_conformance.check import history
from dsh_conformance.check.finding import Finding, check
from dsh_conformance.check.observed import Observed

_CORE_NAMESPACES = ("agent/", "session/", "llm/", "tools/")


def _remedy(name: str) -> str:
    successors = history.SUCCESSORS.get(name)
    return (
        f"Use {successors[0]} where the host lacks {name}." if successors else f"Do without {name}."
    )


def _verdict(seen: Observed, witnesses: list[Observed]) -> bool | None:
    """Harm, a suspicion, or None. A selected host that still has the name shows what is lost."""
    comparable = [older for older in witnesses if older.is_loaded and older.effects]
    if comparable:
        return True if comparable[-1].effects_beyond(seen) else None
    return seen.does_nothing and not witnesses


@check("api")
def members_exist(seen: Observed) -> Iterator[Finding]:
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
        witnesses = [
            o for o in seen.older if not o.trace("tour").first("watch/missing", member=member)
        ]
        harm = _verdict(seen, witnesses) if seen.is_loaded else None
        if crashed and (not seen.is_loaded or seen.failed_turns or seen.does_nothing):
            harm = True
        if harm is not None:
            cause = f"it reads {member}, which this host does not have"
            yield Finding(harm, cause, _remedy(member), reads, since)


@check("api")
def events_exist(seen: Observed) -> Iterator[Finding]:
    """The plugin depends on no event that this host no longer dispatches."""
    tour = seen.running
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
            witnesses = [
                o for o in seen.older if o.trace("tour").first("watch/listener-ran", event=event)
            ]
            harm = _verdict(seen, witnesses)
            if harm is not None:
                cause = f"it listens for {event}, which this host never dispatches"
                yield Finding(harm, cause, _remedy(event), listeners, since)
        elif event.startswith(_CORE_NAMESPACES) and not history.hosts_with(event):
            cause = f"it listens for {event}, which no known host dispatches"
            yield Finding(False, cause, "Check the event's name.", listeners)
