"""Names that the plugin uses and this host lacks. Asking for one is harmless if it then copes."""

from collections.abc import Iterator, Sequence

from dsh_conformance.engine.rule import (
    FAIL,
    WARN,
    Finding,
    NotApplicable,
    Severity,
    fail_if,
)
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.names import Step
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor

_REGISTRIES = ("commands", "tools", "skills", "systemPrompt", "webServer")
"""A plugin asks for these to register something, which is then missing."""
_CORE_NAMESPACES = ("agent/", "session/", "llm/", "tools/")


def _remedy(name: str) -> str:
    successors = history.SUCCESSORS.get(name)
    return (
        f"Use {successors[0]} where the host lacks {name}." if successors else f"Do without {name}."
    )


def _severity(seen: PluginEvidence, witnesses: Sequence[PluginEvidence]) -> Severity | None:
    """A selected host that still has the name shows what is lost; None if nothing is."""
    comparable = [older for older in witnesses if older.is_loaded and not older.does_nothing]
    if comparable:
        return FAIL if comparable[-1].effects_beyond(seen) else None
    return fail_if(seen.does_nothing and not witnesses)


def _severity_of_going_on_without(member: str, seen: PluginEvidence) -> Severity | None:
    """A method that was not called has been tested for. But lost data is replaced, or is missing."""
    if member.partition(".")[0] not in history.STATEFUL:
        return None
    return fail_if(not seen.tour.first("watch/listener-ran", event="session/event"))


@rule("api", needs.installed, sees=[Sensor.MEMBERS, Sensor.ROWS])
def members_exist(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin depends on no member of a service, Session or Agent that this host has lost."""
    tour = seen.tour
    for member in dict.fromkeys(read["member"] for read in tour.all("watch/missing")):
        since = history.removed_in(member, seen.dsh)
        reads = tour.all("watch/missing", member=member)
        owner = member.partition(".")[0]
        used = tour.after(reads[0]).all("watch/used")
        copes = any(use["member"].startswith(f"{owner}.") for use in used)
        if since is None or copes:
            continue
        name = member.rpartition(".")[2]
        crashed = any(name in error and "TypeError" in error for error in seen.errors)
        witnesses = [o for o in seen.older if not o.tour.first("watch/missing", member=member)]
        severity = _severity(seen, witnesses) if seen.is_loaded else None
        goes_on = not seen.does_nothing or tour.first("watch/listener-ran")
        holds_data = owner in history.STATEFUL
        if (
            not crashed
            and not witnesses
            and seen.is_loaded
            and goes_on
            and not (holds_data and seen.does_nothing)
        ):
            severity = _severity_of_going_on_without(member, seen)
        if severity is WARN and any(name in (r["error"] or "") for r in seen.crashes):
            continue  # the rule about that tool or command names it
        if crashed and (not seen.is_loaded or seen.failed_turns or seen.does_nothing):
            severity = FAIL
        if severity:
            cause = f"it reads {member}, which this host does not have"
            yield Finding(
                severity, cause, _remedy(member), reads, since, roots={member}, lacks=[member]
            )
    # Another host may have what the nearest known one lacks, so there only running it counts.
    for call in tour.all("tour/lost-call") if seen.is_known_host else ():
        member = call["member"]
        if not tour.first("watch/missing", member=member):
            cause = (
                f"code that the tour did not reach calls {member}, which this host does not have"
            )
            yield Finding(
                WARN, cause, _remedy(member), [call], history.removed_in(member, seen.dsh)
            )


def _has_a_stand_in(listener: Record, tour: Trace) -> bool:
    """Whether a listener that did run does the same work, or hears the event that replaces its own."""
    ran = {(each["event"], each["at"]) for each in tour.all("watch/listener-ran")}
    others = [each for each in tour.all("watch/listener") if (each["event"], each["at"]) in ran]
    work = set(listener["calls"] or ())
    return any(
        other["event"] in history.SUCCESSORS.get(listener["event"], ())
        or (work and work <= set(other["calls"] or ()))
        for other in others
    )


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
        if since and not all(_has_a_stand_in(each, tour) for each in listeners):
            witnesses = [o for o in seen.older if o.tour.first("watch/listener-ran", event=event)]
            severity = _severity(seen, witnesses)
            if severity:
                cause = f"it listens for {event}, which this host never dispatches"
                yield Finding(severity, cause, _remedy(event), listeners, since, lacks=[event])
        elif event.startswith(_CORE_NAMESPACES) and not history.hosts_with(event):
            cause = f"it listens for {event}, which no known host dispatches"
            yield Finding(WARN, cause, "Check the event's name.", listeners)


@rule("api", needs.loaded, needs.a_whole_tour, sees=[Sensor.LOOKUPS])
def services_are_waited_for(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin does not give up on a service that it asked for before the host had started it."""
    exit_ = seen.tour.first("tour/begin", step=Step.EXIT)
    at_the_end = seen.tour.after(exit_) if exit_ else seen.tour
    for missed in at_the_end.all("watch/missed-service", cameLater=True):
        name = missed["service"]
        cause = f"ctx.get('{name}') came before that service was there, and it never asked again"
        remedy = f"Use ctx.inject(['{name}'], callback), which waits for it."
        yield Finding(
            fail_if(name in _REGISTRIES), cause, remedy, [missed], roots={f"ctx.get {name}"}
        )


@rule("api", needs.loaded, needs.a_whole_tour, sees=[Sensor.MODEL_CALLS])
def does_as_much_as_on_a_newer_host(seen: PluginEvidence) -> Iterator[Finding]:
    """What the plugin does on the next selected host, it does on this one."""
    comparable = [newer for newer in seen.newer if newer.is_comparable]
    if not comparable or seen.failed_turns:
        raise NotApplicable("it needs a newer selected host on which the plugin's turns complete")
    if seen.refusals_in(seen.tour) and not comparable[0].refusals_in(comparable[0].tour):
        raise NotApplicable("only on this host did the confinement refuse it something")
    if lacking := comparable[0].effects_beyond(seen):
        cause = f"on {comparable[0].dsh}, but not here, it {'; '.join(lacking)}"
        missed = seen.tour.all("watch/missed-service", cameLater=True)
        remedy = "If this host is supported, make the plugin do that here too."
        yield Finding(WARN, cause, remedy, roots={f"ctx.get {each['service']}" for each in missed})
