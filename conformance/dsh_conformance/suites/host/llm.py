from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dsh_conformance.engine.assertions import expect, forbid, given, has, in_order, require
from dsh_conformance.engine.scenario import SharedScenario, shared
from dsh_conformance.errors import DeadlineError
from dsh_conformance.launch.host import Host
from dsh_conformance.model import ANSWER, Fault, Gate, HttpError, Reasoning, Reply, ToolCall, Usage
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.forms import AreaOfForms, begin

ADAPTER = "packages/llm/llm-deepseek/README.md"

area = AreaOfForms(
    "llm",
    "`llm.stream()`, as a plugin that calls the model itself meets it.",
    source="docs/subsystems/llm-streaming.md",
)

THOUGHT = Reasoning("A private-reply of thought.")


def _call(host: Host, reply: Reply, call: str = "subject", **options: Any) -> None:
    host.call(actions.LlmStart(call=call, prompt=host.script.prompt(reply), **options))
    host.call(actions.LlmSettled(call=call))


def _answered(
    name: str, reply: Reply, *, live: bool = False, for_session: bool = False, **options: Any
) -> SharedScenario:
    def play(host: Host) -> None:
        _call(host, reply, "subject", **options)
        if host.script.is_live or "timeout_ms" in options:
            return
        begin(host, "call without a signal")
        _call(host, reply, "unsignalled", without_signal=True, **options)
        if for_session:  # the host's own listeners wrap such a stream
            begin(host, "call for a session")
            _call(host, reply, "for-session", session_id=host.open().id, **options)

    return SharedScenario(f"llm-{name}", play, live)


def _broken(name: str, fault: Fault) -> SharedScenario:
    def play(host: Host) -> None:
        gate = Gate()
        host.call(
            actions.LlmStart(call="subject", prompt=host.script.prompt(Reply(ANSWER, gate, fault)))
        )
        host.call(actions.LlmStreaming(call="subject"))
        host.release(gate)
        host.call(actions.LlmSettled(call="subject"))
        begin(host, "fault before any content")
        _call(host, Reply(fault), "at-once")

    return SharedScenario(f"llm-{name}", play)


def _held_call(host: Host, before_gate: list[str], call: str, **options: Any) -> None:
    """The model goes on only once the call has settled, or has had until the deadline to."""
    gate = Gate()
    with suppress(DeadlineError):
        _call(host, Reply(*before_gate, gate, ANSWER), call, **options)
    host.release(gate)
    host.call(actions.LlmSettled(call=call))


stop = _answered("stop", Reply(ANSWER), live=True, for_session=True)
reasoning = _answered("reasoning", Reply(THOUGHT, ANSWER, usage=Usage(23, 5)))
tool_calls = _answered("tool-calls", Reply(ToolCall("one", {"n": 1}), ToolCall("two")))
token_limit = _answered("token-limit", Reply(ANSWER, token_limit=True), max_tokens=7)
empty_route = _answered("empty-route", Reply(ANSWER), live=True, route=actions.Route("", ""))
timed_out = _answered("timed-out", Reply(ANSWER), live=True, timeout_ms=0)
http_401 = _answered("http-401", Reply(HttpError(401)))
http_429 = _answered("http-429", Reply(HttpError(429)))
http_500 = _answered("http-500", Reply(HttpError(500)), for_session=True)
cut_body = _broken("cut-body", Fault.CUT)
early_end = _broken("early-end", Fault.EARLY_END)
bad_json = _broken("bad-json", Fault.BAD_JSON)


@shared()
def llm_abort(host: Host) -> None:
    _held_call(host, [ANSWER], "subject", abort_on_delta=True)


@shared(repeatable=False)
def llm_timeout(host: Host) -> None:
    _held_call(host, [], "subject", timeout_ms=30)


@shared()
def llm_abort_and_timeout(host: Host) -> None:
    _held_call(host, [ANSWER], "abort", abort_on_delta=True)
    _call(host, Reply(ANSWER), "timeout", timeout_ms=0)


@shared(live=True)
def llm_abort_and_timeout_at_once(host: Host) -> None:
    """No gate holds a real model, and an abort that comes after its whole answer ends in `stop`."""
    _call(host, Reply(ANSWER), "abort", abort_at_once=True)
    _call(host, Reply(ANSWER), "timeout", timeout_ms=0)


SUCCESSES = (stop, reasoning, tool_calls, token_limit)
FAILURES = (empty_route, http_401, http_429, http_500, cut_body, early_end, bad_json)
EVERY_CASE = (*SUCCESSES, *FAILURES, llm_abort, llm_timeout, timed_out)


def _terminal(trace: Trace) -> Record:
    given(trace, "llm/settled")
    forbid(trace, "llm/threw", "the stream threw")
    return expect(trace, "llm/chunk", type="finish")


@area.contract(*EVERY_CASE)
def stream_is_async_iterable(trace: Trace) -> None:
    """`llm.stream()` returns an async iterable at once, not a promise of one."""
    given(trace, "llm/call")
    has(expect(trace, "llm/returned"), iterable=True, thenable=False)


@area.contract(*EVERY_CASE)
def never_throws(trace: Trace) -> None:
    """Failures, aborts and timeouts arrive as data: the stream never throws."""
    given(trace, "llm/settled")
    forbid(trace, "llm/threw", "the stream threw")


@area.contract(*EVERY_CASE)
def one_terminal_chunk_comes_last(trace: Trace) -> None:
    """Every stream has exactly one `finish` chunk, and nothing follows it."""
    given(trace, "llm/settled")
    finish = expect(trace, "llm/chunk", type="finish")
    later = trace.after(finish).all("llm/chunk")
    require(not later, "chunks follow the terminal one", finish, *later)


def _ends_in(kind: str, code: str | None, blocks: list[str] | None) -> Callable[[Trace], None]:
    def check(trace: Trace) -> None:
        has(_terminal(trace), reason=kind, code=code)
        if blocks is not None:
            ends = trace.all("llm/chunk", type="block-end")
            found = [end["block"] for end in ends]
            require(found == blocks, f"the blocks are {found}, not {blocks}", *ends)

    return check


_SOURCE_OF_CODE = {None: area.source, "NO_ADAPTER": "packages/llm/llm/README.md"}

for _name, _case, _scenarios, _kind, _code, _blocks in (
    ("stop", "An answer", (stop,), "stop", None, None),
    ("reasoning", "Reasoning, then text,", (reasoning,), "stop", None, ["reasoning", "text"]),
    ("tool-calls", "A reply of tool calls", (tool_calls,), "tool-calls", None, ["tool-call"] * 2),
    ("token-limit", "A reply at the token limit", (token_limit,), "max-tokens", None, ["text"]),
    ("empty-route", "A call with an empty route", (empty_route,), "error", "NO_ADAPTER", None),
    ("abort", "A call that its caller aborts", (llm_abort,), "aborted", "ABORTED", None),
    ("timeout", "A call that times out", (timed_out, llm_timeout), "aborted", "ABORTED", None),
    ("http-401", "HTTP 401", (http_401,), "error", "AUTH", None),
    ("http-429", "HTTP 429", (http_429,), "error", "RATE_LIMIT", None),
    ("http-500", "HTTP 500", (http_500,), "error", "SERVER", None),
    ("cut-body", "A body that is cut off", (cut_body,), "error", "TRANSPORT", None),
    ("early-end", "A body that ends early", (early_end,), "error", "STREAM_CLOSED", None),
    ("bad-json", "An event that is not JSON", (bad_json,), "error", "MALFORMED_RESPONSE", None),
):
    area.add(
        f"{_name}-ends-in-terminal-chunk",
        f"{_case} ends in `finish` of kind `{_kind}`{f' with code {_code}' if _code else ''}.",
        _scenarios,
        _ends_in(_kind, _code, _blocks),
        source=_SOURCE_OF_CODE.get(_code, ADAPTER),
    )


@area.contract(*SUCCESSES)
def usage_precedes_finish(trace: Trace) -> None:
    """A stream that succeeds has one `usage` chunk, before `finish`."""
    finish = given(trace, "llm/chunk", type="finish", code=None)
    usage = expect(trace, "llm/chunk", type="usage")
    in_order(usage, finish)
    forbid(trace.after(usage), "llm/chunk", "usage is reported twice", type="usage")


@area.contract(reasoning)
def usage_is_the_models(trace: Trace) -> None:
    """The `usage` chunk carries the token counts that the model reported."""
    given(trace, "llm/chunk", type="finish", code=None)
    has(expect(trace, "llm/chunk", type="usage"), inputTokens=23, outputTokens=5)


@area.contract(*SUCCESSES)
def blocks_are_balanced(trace: Trace) -> None:
    """On success each block starts once and ends once, with its deltas in between."""
    given(trace, "llm/chunk", type="finish", code=None)
    expect(trace, "llm/chunk", type="block-start")
    chunks = [chunk for chunk in trace.all("llm/chunk") if chunk["type"] not in ("usage", "finish")]
    for index in dict.fromkeys(chunk["index"] for chunk in chunks):
        block = [chunk for chunk in chunks if chunk["index"] == index]
        require(len(block) >= 3, f"block {index} lacks its start, its deltas or its end", *block)
        start, *deltas, end = block
        has(start, type="block-start")
        has(end, type="block-end", block=start["block"])
        for delta in deltas:
            has(delta, type=f"{start['block']}-delta")


@area.contract(llm_abort_and_timeout, llm_abort_and_timeout_at_once)
def abort_and_timeout_differ_only_in_signal(trace: Trace) -> None:
    """An abort and a timeout end alike; only the signal's reason tells them apart."""
    given(trace, "llm/abort")
    aborted, expired = trace.only("call", "abort"), trace.only("call", "timeout")
    has(given(aborted, "llm/settled"), signalReason="AbortError")
    has(given(expired, "llm/settled"), signalReason="TimeoutError")
    finish = _terminal(expired)
    has(_terminal(aborted), reason=finish["reason"], code=finish["code"], fields=finish["fields"])


@area.contract(llm_abort, llm_timeout)
def abort_does_not_wait_for_the_server(trace: Trace) -> None:
    """An aborted or timed-out call settles while the server is still holding the stream."""
    settled = given(trace, "llm/settled")
    released = given(trace, "gate/released")
    require(settled.position < released.position, "it waited for the server", released, settled)
    require(settled["signalReason"], "it settled before its signal fired", settled)
