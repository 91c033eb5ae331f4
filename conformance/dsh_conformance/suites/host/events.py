from contextlib import suppress

from dsh_conformance.engine.assertions import (
    expect,
    forbid,
    given,
    given_all,
    has,
    in_order,
    require,
)
from dsh_conformance.engine.rule import Inconclusive
from dsh_conformance.engine.scenario import shared
from dsh_conformance.errors import ScenarioError
from dsh_conformance.launch.host import Host
from dsh_conformance.model import ANSWER, Gate, HttpError, Reply
from dsh_conformance.protocol.records import EVENT
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.forms import (
    FURTHER_LISTENERS,
    AreaOfForms,
    later_in_child,
    root_then_child,
    turns_of,
)
from dsh_conformance.suites.host.shared_scenarios import (
    cancel_mid_stream,
    cancelled_run,
    completed_run,
    plain_turn,
    read_file,
    run_without_credential,
    tool_turns,
)

ADAPTER = "packages/llm/llm-deepseek/README.md"

area = AreaOfForms(
    "events",
    "The `session/event` notices, and what they say about a turn.",
    source="docs/subsystems/session.md",
)


@shared()
def failing_model(host: Host) -> None:
    for session in root_then_child(host):
        session.turn(host.script.prompt(Reply(HttpError(500))))


@shared(repeatable=False)
def parallel_tools(host: Host) -> None:
    calls = Reply(read_file(host, exists=True), read_file(host, exists=False))
    for session in root_then_child(host):
        session.turn(host.script.prompt(calls, ANSWER))


@shared()
def cancel_before_response(host: Host) -> None:
    gate = Gate()
    session = host.open()
    session.send(host.script.prompt(Reply(gate, ANSWER)))
    host.reach(gate)
    session.cancel()
    session.idle()


@shared(live=True)
def throwing_listeners(host: Host) -> None:
    session = host.open()
    session.hook("throw-on-event", asynchronously=False)
    session.hook("throw-on-event", asynchronously=True)
    # If the error escapes into the turn, or ends the host, that is for the contract to judge.
    with suppress(ScenarioError):
        session.turn(host.script.prompt())
        if host.script.is_live:
            return
        child = later_in_child(host, session)
        for form in FURTHER_LISTENERS:
            child.hook("throw-on-event", asynchronously=False, form=form)
            child.hook("throw-on-event", asynchronously=True, form=form)
        child.turn(host.script.prompt())


EVERY_KIND_OF_TURN = (
    completed_run,
    cancelled_run,
    run_without_credential,
    plain_turn,
    tool_turns,
    cancel_mid_stream,
    failing_model,
)


def _pairs(trace: Trace, name: str, *keys: str) -> list[tuple[Record, Record]]:
    """The starts and ends of turns or steps, which must alternate and agree on ``keys``."""
    start, end = f"{EVENT}{name}/start", f"{EVENT}{name}/end"
    marks = [record for record in trace.records if record.kind in (start, end)]
    require(len(marks) % 2 == 0, f"a {name} lacks its start or its end", *marks)
    pairs = list(zip(marks[::2], marks[1::2], strict=True))
    for first, second in pairs:
        alternate = (first.kind, second.kind) == (start, end)
        agree = all(first[key] is not None and first[key] == second[key] for key in keys)
        require(
            alternate and agree, f"these are not the start and end of one {name}", first, second
        )
    return pairs


def _inside(records: tuple[Record, Record], pairs: list[tuple[Record, Record]], key: str) -> bool:
    first, last = records
    return any(
        start.position < first.position
        and last.position < end.position
        and start[key] == first[key]
        for start, end in pairs
    )


@area.contract(*EVERY_KIND_OF_TURN)
def seqs_are_contiguous(trace: Trace) -> None:
    """A session's events are announced in order from seq 0, with no gap and no repeat."""
    events = given_all(trace, EVENT)
    for due, event in enumerate(events):
        problem = f"seq {event['seq']} came where {due} was due"
        require(event["seq"] == due, problem, *events[max(due - 1, 0) : due + 1])


@area.contract(*EVERY_KIND_OF_TURN)
def committed_before_announced(trace: Trace) -> None:
    """Every event is already in the session's snapshot when it is announced."""
    forbid(trace, EVENT, "announced before it could be read", inSnapshot=False)
    for event in given_all(trace, EVENT):
        if event["inSnapshot"] is None:
            raise Inconclusive("this host has neither snapshotEvents() nor session.events")


@area.contract(*EVERY_KIND_OF_TURN)
def turns_pair_up(trace: Trace) -> None:
    """Every `turn/start` has its `turn/end` before the next turn, and turns count from 1."""
    given(trace, EVENT)
    expect(trace, "event:turn/start")
    for number, (start, _) in enumerate(_pairs(trace, "turn", "turn"), 1):
        has(start, turn=number)


@area.contract(completed_run, run_without_credential, plain_turn, tool_turns, cancel_mid_stream)
def steps_pair_up(trace: Trace) -> None:
    """Every `step/start` has its `step/end` before the next step, inside its turn."""
    given(trace, "event:request/header")
    expect(trace, "event:step/start")
    turns = _pairs(trace, "turn", "turn")
    for step in _pairs(trace, "step", "turn", "step"):
        require(_inside(step, turns, "turn"), "a step lies outside its turn", *step)


@area.contract(parallel_tools)
def tool_calls_pair_up(trace: Trace) -> None:
    """Every `tool/call` gets one `tool/result` in the same step, even if the tool fails."""
    given(trace, "model/request", scripted=True)
    calls, results = trace.all("event:tool/call"), trace.all("event:tool/result")
    counts = f"2 calls were made, but {len(calls)} calls and {len(results)} results were announced"
    require(len(calls) == len(results) == 2, counts, *calls, *results)
    steps = _pairs(trace, "step", "turn", "step")
    for call in calls:
        own = [result for result in results if result["callId"] == call["callId"]]
        require(len(own) == 1, f"a call has {len(own)} results", call, *results)
        in_order(call, own[0])
        require(_inside((call, own[0]), steps, "step"), "they are not in one step", call, own[0])


@area.contract(completed_run, plain_turn)
def completed_turn_is_marked(trace: Trace) -> None:
    """A turn that the model answers has an `assistant/message` and ends as `completed`."""
    given(trace, "event:request/header")
    for turn in turns_of(trace):
        end = expect(turn, "event:turn/end")
        has(end, reason="completed", cause=None, code=None)
        in_order(expect(turn, "event:assistant/message"), end)


@area.contract(cancelled_run, cancel_mid_stream)
def aborted_turn_is_marked(trace: Trace) -> None:
    """A cancelled turn ends as `aborted` with cause `user`."""
    cancel = trace.first("listener/cancelled") or given(trace, "turn/cancelled")
    has(expect(trace.after(cancel), "event:turn/end"), reason="aborted", cause="user")


@area.contract(cancel_before_response)
def early_cancel_closes_the_turn(trace: Trace) -> None:
    """A turn cancelled before the model has begun to respond still gets its `turn/end`."""
    aborted_turn_is_marked(trace)


@area.contract(run_without_credential, source=ADAPTER)
def no_credential_turn_is_marked(trace: Trace) -> None:
    """A turn with no API key ends as `error` with MISSING_CREDENTIAL, and has no answer."""
    given(trace, "event:turn/start")
    has(expect(trace, "event:turn/end"), reason="error", code="MISSING_CREDENTIAL")
    forbid(trace, "event:assistant/message", "a turn that failed has an answer")
    forbid(trace, "model/request", "the model was called without a key")


@area.contract(failing_model, source=ADAPTER)
def failed_turn_carries_the_code(trace: Trace) -> None:
    """A turn whose model keeps answering 500 ends as `error` with the code SERVER."""
    given(trace, "model/request", scripted=True)
    has(expect(turns_of(trace)[-1], "event:turn/end"), reason="error", code="SERVER")


@area.contract(throwing_listeners)
def throwing_listener_is_contained(trace: Trace) -> None:
    """A `session/event` listener that throws or rejects does not break the turn."""
    threw = given(trace, "listener/threw", asynchronously=False)
    has(expect(trace.after(threw), "event:turn/end"), reason="completed")
    expect(trace, "listener/threw", asynchronously=True)
