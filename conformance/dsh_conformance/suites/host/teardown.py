from contextlib import suppress

from dsh_conformance.engine.area import Area
from dsh_conformance.engine.assertions import expect, forbid, given, has, in_order, require
from dsh_conformance.engine.scenario import OwnScenario, own
from dsh_conformance.errors import DeadlineError, HostGoneError
from dsh_conformance.launch.boot import MAIN, Boot, start
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.model import ANSWER, Gate, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Record, Trace

LLM = "packages/llm/llm/README.md"
EFFECTS = "docs/cordis-tutorial/02-lifecycle-and-effects.md"

area = Area(
    "teardown",
    "What becomes of plugins and their model calls when the host ends.",
    source="apps/cli/reference/README.md",
)


def _held_disposer(form: actions.ListenerForm) -> actions.HookInstall:
    return actions.HookInstall("hold-disposer", MAIN, name="disposer", form=form)


def _start_held_call(host: Host, call: str, *, abort_on_dispose: bool = False) -> Gate:
    gate = Gate()
    prompt = host.script.prompt(Reply(ANSWER, gate))
    host.call(actions.LlmStart(call, prompt, abort_on_dispose=abort_on_dispose))
    host.call(actions.LlmStreaming(call=call))
    return gate


def _pass_disposer(host: Host) -> None:
    host.reach("disposer")
    # A round trip while it is held: a host that does not wait is gone by now.
    host.call(actions.Ping())
    host.release("disposer")


@own()
def end_of_run(bed: Testbed) -> None:
    last_word = Gate()
    in_handler = actions.HookInstall("call-model", MAIN, call="handler", prompt=bed.script.prompt())
    task = bed.script.prompt(Reply(last_word, ANSWER))
    host = start(bed, Boot(task, [in_handler, _held_disposer("plain")]))
    host.reach(last_word)
    host.call(actions.LlmStart(call="timer", prompt=bed.script.prompt()))
    host.call(actions.LlmSettled(call="timer"))
    host.call(actions.ServiceLookUp(name="llm"))
    host.call(actions.LlmCapture())
    survivor = _start_held_call(host, "survivor")
    _start_held_call(host, "self-aborted", abort_on_dispose=True)
    host.release(last_word)
    # A host that leaves early or never disposes is for the contracts to judge.
    with suppress(HostGoneError, DeadlineError):
        _pass_disposer(host)
        host.call(actions.HostDisposed())
        host.call(actions.LlmSettled(call="self-aborted"))
        host.call(actions.ServiceLookUp(name="llm"))
        host.call(actions.LlmStart(call="captured", prompt=bed.script.prompt(), captured=True))
        host.call(actions.LlmSettled(call="captured"))
        host.release(survivor)
        host.call(actions.LlmSettled(call="survivor"))
    host.wait_exit()


def _signalled(name: str, form: actions.ListenerForm) -> OwnScenario:
    def play(bed: Testbed) -> None:
        gate = Gate()
        host = start(bed, Boot(bed.script.prompt(Reply(gate, ANSWER)), [_held_disposer(form)]))
        host.reach(gate)
        host.signal(name)
        with suppress(HostGoneError, DeadlineError):
            _pass_disposer(host)
        host.wait_exit()

    return OwnScenario(f"{name.lower()}-mid-turn", play)


sigterm, sigint = _signalled("SIGTERM", "plain"), _signalled("SIGINT", "async")


def _finish(trace: Trace, call: str) -> Record:
    given(trace, "llm/call", call=call)
    forbid(trace, "llm/threw", "the stream threw", call=call)
    return expect(trace.only("call", call), "llm/chunk", type="finish")


def _disposer_finished(trace: Trace) -> None:
    began = expect(trace, "hold/begin", hold="disposer")
    finished = trace.first("hold/end", hold="disposer")
    require(finished, "the process ended first", began, *trace.all("process/exit"))


@area.contract(end_of_run, source=LLM)
def call_from_a_handler_answers(trace: Trace) -> None:
    """A model call made inside an event handler gets its answer."""
    has(_finish(trace, "handler"), reason="stop")


@area.contract(end_of_run, source=LLM)
def call_from_a_timer_answers(trace: Trace) -> None:
    """A model call made from a bare timer gets its answer while the host is up."""
    has(_finish(trace, "timer"), reason="stop")


@area.contract(end_of_run)
def tree_is_disposed_at_the_end(trace: Trace) -> None:
    """When the headless run ends, and not before, the plugin tree is disposed."""
    in_order(given(trace, "event:turn/end"), expect(trace, "probe/disposed"))


@area.contract(end_of_run, source=EFFECTS)
def disposers_are_awaited(trace: Trace) -> None:
    """At the end of a run an async disposer finishes before the process exits."""
    given(trace, "probe/disposed")
    _disposer_finished(trace)


@area.contract(sigterm, sigint)
def disposers_are_awaited_on_signals(trace: Trace) -> None:
    """On SIGTERM and SIGINT an async disposer runs and finishes before the process exits."""
    _disposer_finished(trace.after(given(trace, "process/signalled")))


@area.contract(end_of_run, source=LLM)
def stream_survives_disposal(trace: Trace) -> None:
    """A stream that is in flight when the tree is disposed still ends normally."""
    disposed = given(trace, "probe/disposed")
    finish = _finish(trace, "survivor")
    has(finish, reason="stop")
    in_order(disposed, finish)


@area.contract(end_of_run, source=LLM)
def stream_aborted_by_its_disposer(trace: Trace) -> None:
    """A stream that the plugin's own disposer aborts ends as `aborted`."""
    abort = given(trace, "llm/abort", call="self-aborted")
    finish = _finish(trace, "self-aborted")
    has(finish, reason="aborted", code="ABORTED")
    in_order(abort, finish)


@area.contract(end_of_run, source=EFFECTS)
def lookups_find_nothing_afterwards(trace: Trace) -> None:
    """After disposal neither a strict nor a loose `ctx.get('llm')` finds the service."""
    disposed = given(trace, "probe/disposed")
    given(trace.before(disposed), "service/lookup", strict=True, loose=True)
    has(given(trace.after(disposed), "service/lookup"), strict=False, loose=False)


@area.contract(end_of_run, source=LLM)
def captured_handle_has_no_adapter(trace: Trace) -> None:
    """After disposal a call through a handle taken earlier ends in NO_ADAPTER."""
    has(_finish(trace.after(given(trace, "probe/disposed")), "captured"), code="NO_ADAPTER")


@area.contract(end_of_run, sigterm, sigint)
def process_exits_by_itself(trace: Trace) -> None:
    """Once the run is over or a signal has come, the process ends without being killed."""
    over = trace.first("process/signalled") or given(trace, "event:turn/end")
    ended = given(trace, "process/exit")
    require(ended["byItself"], "the host was still running at the deadline", over, ended)
