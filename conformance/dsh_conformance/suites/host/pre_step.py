from dsh_conformance.engine.assertions import (
    expect,
    forbid,
    given,
    given_all,
    has,
    in_order,
    require,
)
from dsh_conformance.engine.scenario import shared
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.model import ANSWER, Reply
from dsh_conformance.protocol.actions import ListenerForm
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.host.forms import (
    FURTHER_LISTENERS,
    AreaOfForms,
    form_of,
    hold_in_each_form,
    later_in_child,
    listener_turns,
    releases,
    turns_of,
)
from dsh_conformance.suites.host.shared_scenarios import plain_turn, read_file, tool_turns

area = AreaOfForms(
    "pre-step",
    "The `agent/pre-step` waterfall, where plugins add to what the model reads.",
    source="docs/subsystems/core.md",
)


@shared(live=True)
def held_pre_step(host: Host) -> None:
    def hold(session: Session, form: ListenerForm) -> None:
        session.hook("hold-pre-step", name=form, form=form)
        session.send(host.script.prompt())

    hold_in_each_form(host, hold, Session.idle)


@shared(live=True)
def nested_listeners(host: Host) -> None:
    session = host.open()
    session.hook("wrap-pre-step", name="first")
    session.hook("wrap-pre-step", name="second")
    session.turn(host.script.prompt())
    if host.script.is_live:
        return
    child = later_in_child(host, session)
    for form in FURTHER_LISTENERS:
        child.hook("wrap-pre-step", name=form, form=form)
    child.turn(host.script.prompt())


def _step_for(listener: ListenerForm) -> int | None:
    """One of the listeners acts only in the second step of its turn."""
    return 2 if listener == "async" else None


def _turn_for(session: Session, listener: ListenerForm) -> None:
    host = session.host
    first_step = [Reply(read_file(host, exists=True))] if _step_for(listener) else []
    session.turn(host.script.prompt(*first_step, ANSWER))


@shared()
def appended_message(host: Host) -> None:
    for session, listener, form in listener_turns(host):
        text = host.script.marker(form or "appended")
        session.hook("append", text=text, form=listener, step=_step_for(listener))
        _turn_for(session, listener)


@shared(live=True)
def appended_as_plugin(host: Host) -> None:
    session = host.open()
    session.hook("append", text=host.script.marker("appended"), plugin_source=True)
    session.turn(host.script.prompt())


@shared(live=True)
def rejected_step(host: Host) -> None:
    for session, listener, _ in listener_turns(host):
        session.hook("reject", form=listener, step=_step_for(listener))
        _turn_for(session, listener)


@shared(live=True)
def cancel_in_pre_step(host: Host) -> None:
    for session, listener, _ in listener_turns(host):
        session.hook("cancel", form=listener, step=_step_for(listener))
        _turn_for(session, listener)
        session.flush()


def _from_the_step_of(trace: Trace, act: Kind) -> Trace:
    """Without the steps that ended before the listener acted."""
    given(trace, "event:turn/start")
    ended = trace.before(expect(trace, act)).all("event:step/end")
    return trace.after(ended[-1]) if ended else trace


def _no_request(trace: Trace, why: str) -> None:
    for kind in ("model/request", "event:request/header", "event:assistant/message"):
        forbid(trace, kind, why)


@area.contract(plain_turn, tool_turns)
def precedes_step_and_request(trace: Trace) -> None:
    """Pre-step comes after `turn/start`, and before `step/start` and the first request."""
    given(trace, "event:request/header")
    for turn in turns_of(trace):
        in_order(
            expect(turn, "event:turn/start"),
            expect(turn, "pre-step/enter"),
            expect(turn, "pre-step/exit"),
            expect(turn, "event:step/start"),
            *turn.all("event:request/header")[:1],
            *turn.all("model/request")[:1],
        )


@area.contract(held_pre_step)
def is_awaited(trace: Trace) -> None:
    """The step does not start until an async listener has returned."""
    for released, own in releases(trace, "turn/requested"):
        in_order(released, expect(own, "event:step/start"))


@area.contract(tool_turns)
def runs_for_every_step(trace: Trace) -> None:
    """Pre-step runs once before every step of every turn, and is told which."""
    given(trace, "event:step/start", step=2)
    given(trace, "event:step/start", turn=2)
    for step in given_all(trace, "event:step/start"):
        entered = trace.all("pre-step/enter", turn=step["turn"], step=step["step"])
        require(len(entered) == 1, f"pre-step ran {len(entered)} times for a step", *entered, step)
        in_order(entered[0], step)


@area.contract(nested_listeners, source="docs/cordis-primer.md")
def listeners_nest_in_order(trace: Trace) -> None:
    """The listener registered first is entered first and returns last."""
    given(trace, "event:step/start")
    outermost_first = ["first", "second"]
    if form_of(trace):
        outermost_first = sorted(FURTHER_LISTENERS, key=lambda form: form != "prepended")
    in_order(
        *(expect(trace, "listener/enter", listener=name) for name in outermost_first),
        *(expect(trace, "listener/exit", listener=name) for name in reversed(outermost_first)),
    )


@area.contract(appended_message)
def appended_message_is_logged(trace: Trace) -> None:
    """A message appended to the decision is logged before the request."""
    step = _from_the_step_of(trace, "listener/appended")
    in_order(
        expect(step, "event:user/message", message="appended"),
        *step.all("event:request/header")[:1],
        expect(step, "model/request"),
    )


@area.contract(appended_message)
def appended_message_reaches_the_model(trace: Trace) -> None:
    """A message appended to the decision is in that step's request."""
    request = expect(_from_the_step_of(trace, "listener/appended"), "model/request")
    require((form_of(trace) or "appended") in request["markers"], "the request lacks it", request)


@area.contract(appended_as_plugin, source="packages/llm/llm/src/message.ts")
def source_kind_plugin_is_accepted(trace: Trace) -> None:
    """A message appended with the source kind `plugin` does not fail the turn."""
    given(trace, "listener/appended")
    has(expect(trace, "event:turn/end"), reason="completed")
    expect(trace, "event:user/message", message="appended")


@area.contract(rejected_step)
def reject_stops_the_model_call(trace: Trace) -> None:
    """A `reject` decision ends the turn as `blocked`, with no model call."""
    step = _from_the_step_of(trace, "listener/rejected")
    _no_request(step, "the model was called after the step was rejected")
    has(expect(trace, "event:turn/end"), reason="blocked")


@area.contract(cancel_in_pre_step)
def cancel_aborts_the_turn(trace: Trace) -> None:
    """A cancel inside pre-step ends the turn as `aborted` with cause `user`, and no request."""
    step = _from_the_step_of(trace, "listener/cancelled")
    _no_request(step, "the model was called after the turn was cancelled")
    has(expect(trace, "event:turn/end"), reason="aborted", cause="user")


@area.contract(plain_turn)
def start_signal_precedes_first_turn(trace: Trace) -> None:
    """`agent/session-start`, or `agent/created` with a source, comes before the first turn."""
    turn = given(trace, "event:turn/start")
    signal = trace.first("agent/session-start") or expect(trace, "agent/created", source="startup")
    has(signal, source="startup")
    in_order(signal, turn)


@area.contract(plain_turn)
def session_start_event_fires(trace: Trace) -> None:
    """`agent/session-start` fires for a new session."""
    given(trace, "event:turn/start")
    require(trace.first("agent/session-start"), "it never fired", *trace.all("agent/"))
