from dsh_conformance.engine.area import Area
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
from dsh_conformance.launch.host import Host
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.host.shared_scenarios import plain_turn, tool_turns

area = Area(
    "pre-step", "The `agent/pre-step` waterfall, where plugins add to what the model reads."
)


@shared(live=True)
def held_pre_step(host: Host) -> None:
    session = host.open()
    session.hook("hold-pre-step", name="pre-step")
    session.send(host.script.prompt())
    host.reach("pre-step")
    host.control_turn()
    host.release("pre-step")
    session.idle()


@shared(live=True)
def nested_listeners(host: Host) -> None:
    session = host.open()
    session.hook("wrap-pre-step", name="first")
    session.hook("wrap-pre-step", name="second")
    session.turn(host.script.prompt())


@shared()
def appended_message(host: Host) -> None:
    session = host.open()
    session.hook("append", text=host.script.marker("appended"))
    session.turn(host.script.prompt())


@shared(live=True)
def appended_as_plugin(host: Host) -> None:
    session = host.open()
    session.hook("append", text=host.script.marker("appended"), plugin_source=True)
    session.turn(host.script.prompt())


@shared(live=True)
def rejected_step(host: Host) -> None:
    session = host.open()
    session.hook("reject")
    session.turn(host.script.prompt())


@shared(live=True)
def cancel_in_pre_step(host: Host) -> None:
    session = host.open()
    session.hook("cancel")
    session.turn(host.script.prompt())
    session.flush()


def _no_request(trace: Trace, why: str) -> None:
    for kind in ("model/request", "event:request/header", "event:assistant/message"):
        forbid(trace, kind, why)


@area.contract(plain_turn, tool_turns)
def precedes_step_and_request(trace: Trace) -> None:
    """Pre-step comes after `turn/start`, and before `step/start` and the first request."""
    request = given(trace, "event:request/header")
    in_order(
        expect(trace, "event:turn/start"),
        expect(trace, "pre-step/enter"),
        expect(trace, "pre-step/exit"),
        expect(trace, "event:step/start"),
        request,
        *trace.all("model/request")[:1],
    )


@area.contract(held_pre_step)
def is_awaited(trace: Trace) -> None:
    """The step does not start until an async listener has returned."""
    given(trace, "event:turn/end", session="bystander")
    in_order(given(trace, "hold/end"), expect(trace, "event:step/start", session="subject"))


@area.contract(tool_turns)
def runs_for_every_step(trace: Trace) -> None:
    """Pre-step runs once before every step of every turn, and is told which."""
    given(trace, "event:step/start", turn=1, step=2)
    given(trace, "event:step/start", turn=2)
    for step in given_all(trace, "event:step/start"):
        entered = trace.all("pre-step/enter", turn=step["turn"], step=step["step"])
        require(len(entered) == 1, f"pre-step ran {len(entered)} times for a step", *entered, step)
        in_order(entered[0], step)


@area.contract(nested_listeners)
def listeners_nest_in_order(trace: Trace) -> None:
    """The listener registered first is entered first and returns last."""
    given(trace, "event:step/start")
    in_order(
        expect(trace, "listener/enter", listener="first"),
        expect(trace, "listener/enter", listener="second"),
        expect(trace, "listener/exit", listener="second"),
        expect(trace, "listener/exit", listener="first"),
    )


@area.contract(appended_message)
def appended_message_is_logged(trace: Trace) -> None:
    """A message appended to the decision is logged before the request."""
    given(trace, "listener/appended")
    in_order(
        expect(trace, "event:user/message", message="appended"),
        expect(trace, "event:request/header"),
        expect(trace, "model/request"),
    )


@area.contract(appended_message)
def appended_message_reaches_the_model(trace: Trace) -> None:
    """A message appended to the decision is in that step's request."""
    given(trace, "listener/appended")
    has(expect(trace, "model/request"), markers=["appended"])


@area.contract(appended_as_plugin)
def source_kind_plugin_is_accepted(trace: Trace) -> None:
    """A message appended with the source kind `plugin` does not fail the turn."""
    given(trace, "listener/appended")
    has(expect(trace, "event:turn/end"), reason="completed")
    expect(trace, "event:user/message", message="appended")


@area.contract(rejected_step)
def reject_stops_the_model_call(trace: Trace) -> None:
    """A `reject` decision ends the turn as `blocked`, with no model call."""
    given(trace, "listener/rejected")
    _no_request(trace, "the model was called after the step was rejected")
    has(expect(trace, "event:turn/end"), reason="blocked")


@area.contract(cancel_in_pre_step)
def cancel_aborts_the_turn(trace: Trace) -> None:
    """A cancel inside pre-step ends the turn as `aborted` with cause `user`, and no request."""
    given(trace, "listener/cancelled")
    _no_request(trace, "the model was called after the turn was cancelled")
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
