from dsh_conformance.engine.assertions import (
    expect,
    given,
    given_all,
    has,
    in_order,
    require,
)
from dsh_conformance.engine.rule import Inconclusive
from dsh_conformance.engine.scenario import shared
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.protocol.actions import ListenerForm
from dsh_conformance.protocol.records import EVENT
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.forms import (
    AreaOfForms,
    hold_in_each_form,
    releases,
    root_then_child,
    turns_of,
)
from dsh_conformance.suites.host.shared_scenarios import cancel_mid_stream, plain_turn, tool_turns
from dsh_conformance.suites.host.stored_logs import stored_events

CHECKPOINTS = "packages/session/session-checkpoint-policy/README.md"

area = AreaOfForms(
    "flush",
    "The `session/flush` barrier, where plugins make their own work durable.",
    source="docs/subsystems/session.md",
)


@shared(live=True)
def held_checkpoint(host: Host) -> None:
    def hold(session: Session, form: ListenerForm) -> None:
        session.hook("hold-flush", name=form, form=form, after="step/start")
        session.send(host.script.prompt())

    hold_in_each_form(host, hold, Session.idle)


@shared(live=True)
def held_explicit_flush(host: Host) -> None:
    def hold(session: Session, form: ListenerForm) -> None:
        session.hook("hold-flush", name=form, form=form)
        session.start_flush()

    hold_in_each_form(host, hold, Session.await_flush)


@shared(live=True)
def flush_to_disk(host: Host) -> None:
    for session in root_then_child(host):
        session.turn(host.script.prompt())
        # A fresh event in the same tick as the flush: no background write can have stored it.
        copies = host.home.temp / "logs-at-flush" / session.label
        session.start_flush(inject=host.script.marker("injected"), copy_logs_to=copies)
        session.await_flush()
        stored = [event["seq"] for event in stored_events(copies, session.id)]
        host.note("log/read", events=len(stored), contiguous=stored == list(range(len(stored))))


def _readable(flushes: list[Record]) -> list[Record]:
    if any(flush["visible"] is None for flush in flushes):
        raise Inconclusive("this host has neither snapshotEvents() nor session.events")
    return flushes


@area.contract(tool_turns, source=CHECKPOINTS)
def precedes_each_request(trace: Trace) -> None:
    """Before each model request a flush sees all that the step has logged for it."""
    for request in given_all(trace, "model/request"):
        earlier = trace.before(request)
        step = given_all(earlier, "event:step/start")[-1]
        inputs = [step, *earlier.all("event:user/message"), *earlier.all("event:request/")]
        last_input = max(inputs, key=lambda record: record.position)
        flushed = earlier.after(last_input).first("session/flush")
        require(flushed, "a request went out with no flush before it", last_input, request)


@area.contract(plain_turn, tool_turns, source=CHECKPOINTS)
def is_not_the_end_of_a_turn(trace: Trace) -> None:
    """Flushes happen while a turn is open, so a flush does not mean that the turn is over."""
    for turn in turns_of(trace):
        start, end = given(turn, "event:turn/start"), given(turn, "event:turn/end")
        flushed = turn.after(start).before(end).first("session/flush")
        require(flushed, "no flush came during the turn", start, end)


@area.contract(held_checkpoint, source=CHECKPOINTS)
def checkpoint_awaits_listeners(trace: Trace) -> None:
    """The model call waits for the async listeners of the flush before it."""
    for released, own in releases(trace, "turn/requested"):
        in_order(released, expect(own, "event:assistant/message"))
    released = given(trace, "hold/end")
    early = trace.before(released).all("model/request")
    require(len(early) <= 1, "more than the bystander's request went out", *early, released)


@area.contract(held_explicit_flush)
def explicit_flush_awaits_listeners(trace: Trace) -> None:
    """`sessions.flush()` returns only after its async listeners have."""
    for released, own in releases(trace, "flush/called"):
        in_order(released, expect(own, "flush/returned"))


@area.contract(plain_turn)
def sees_the_completed_turn(trace: Trace) -> None:
    """A flush after `turn/end` finds the completed turn in the snapshot."""
    end = given(turns_of(trace)[-1], "event:turn/end", reason="completed")
    expect(trace.after(given(trace.after(end), "flush/called")), "session/flush")
    for flush in _readable(trace.after(end).all("session/flush")):
        has(flush, endedTurn=end["turn"], reason="completed")


@area.contract(plain_turn, tool_turns, cancel_mid_stream)
def never_shows_an_uncommitted_turn(trace: Trace) -> None:
    """A flush sees the events announced so far and no others: no turn looks ended before it is."""
    for flush in _readable(given_all(trace, "session/flush")):
        announced = trace.before(flush)
        has(flush, visible=len(announced.all(EVENT)))
        if ends := announced.all("event:turn/end"):
            has(flush, endedTurn=ends[-1]["turn"], reason=ends[-1]["reason"])
        else:
            has(flush, endedTurn=None)


@area.contract(plain_turn)
def explicit_flush_reports_participation(trace: Trace) -> None:
    """`sessions.flush()` calls the listeners and resolves to true."""
    called = given(trace, "flush/called")
    returned = expect(trace, "flush/returned")
    has(returned, participated=True)
    expect(trace.after(called).before(returned), "session/flush")


@area.contract(flush_to_disk, source="docs/subsystems/persistence.md")
def explicit_flush_is_durable(trace: Trace) -> None:
    """When `sessions.flush()` returns, every event committed before it is in the log file."""
    called, log = given(trace, "flush/called"), given(trace, "log/read")
    problem = f"{called['committed']} events were committed and {log['events']} are on disk"
    require(log["events"] >= called["committed"], problem, called, log)
    has(log, contiguous=True)
