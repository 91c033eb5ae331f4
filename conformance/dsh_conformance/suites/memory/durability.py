"""Crashes at each durable step, and being unloaded with work to do."""

from collections.abc import Callable
from contextlib import suppress

from dsh_conformance.engine.assertions import expect, forbid, given, has, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.errors import HostGoneError
from dsh_conformance.model import Gate, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.memory.definition import area, found, opted_in, require_not_lost
from dsh_conformance.suites.memory.host import CONFIGURED_MODEL, Fact, MemoryHost, with_memory

_crash_test = with_memory("crashes")
_QUEUE = ("distil.reply", "jobs", "notes")


def _crash_and_restart(memory: MemoryHost, crash: Callable[[Fact], None]) -> None:
    memory.needs(*_QUEUE, policy="queue")
    fact = memory.fact("fact")
    crash(fact)
    memory.look(fact, "crashed")
    memory.distils(fact, Reply(memory.output(fact)))
    memory.settle()
    memory.look(fact)


def _crash_when_written(memory: MemoryHost, fact: Fact, kind: str, text: str) -> None:
    host, files = memory.host, memory.files(kind)
    host.call(actions.SubjectCrashAt(root=str(files.root), pattern=files.pattern, text=text))
    with suppress(HostGoneError):
        memory.open().turn(fact.prompt)
        host.call(actions.SubjectSettle())
        host.end_by_signal("SIGTERM")  # it never got there
    memory.wait_exit()


@_crash_test
def memory_crash_turn_flushed(memory: MemoryHost) -> None:
    """One kill serves two facts: one that the plugin is done with, and one that it has not heard."""

    def crash(fact: Fact) -> None:
        memory.host.call(actions.SubjectDeafenAtTurnEnd())
        session = memory.open()
        session.turn(fact.prompt)
        session.flush()
        memory.stop_with("SIGKILL")

    earlier = memory.fact("earlier")
    memory.tell(earlier)
    if memory.plays("queue", *_QUEUE):
        _crash_and_restart(memory, crash)
    else:
        memory.stop_with("SIGKILL")
    if not memory.look_and_ask(earlier):
        memory.show_a_control()


@_crash_test
def memory_crash_job_written(memory: MemoryHost) -> None:
    _crash_and_restart(memory, lambda fact: _crash_when_written(memory, fact, "jobs", fact.said))


@_crash_test
def memory_crash_mid_stream(memory: MemoryHost) -> None:
    def crash(fact: Fact) -> None:
        gate = Gate()
        memory.distils(fact, Reply(memory.output(fact), gate))
        memory.open().turn(fact.prompt)
        memory.host.reach(gate)
        memory.stop_with("SIGKILL")

    _crash_and_restart(memory, crash)


@_crash_test
def memory_crash_output_stored(memory: MemoryHost) -> None:
    _crash_and_restart(
        memory, lambda fact: _crash_when_written(memory, fact, "jobs", fact.distilled)
    )


@_crash_test
def memory_crash_note_published(memory: MemoryHost) -> None:
    _crash_and_restart(memory, lambda fact: _crash_when_written(memory, fact, "notes", fact.said))


@_crash_test
def memory_unloaded_with_work(memory: MemoryHost) -> None:
    """Three jobs wait, the host unloads during the first, and the next has a configured route."""
    memory.needs(*_QUEUE, policy="queue")
    host, jobs = memory.host, memory.files("jobs")
    opener, running, waiting = map(memory.fact, ("opener", "running", "waiting"))
    gates = {fact: Gate() for fact in (opener, running, waiting)}
    for fact, gate in gates.items():
        memory.distils(fact, Reply(memory.output(fact), gate))
    # While the opener is held, the other two pile up, so one pass over the queue finds both.
    for fact in gates:
        memory.open().turn(fact.prompt)
        host.reach(gates[opener])
    host.release(gates[opener])
    host.reach(gates[running])
    before = [path.read_bytes() for path in jobs.holding(waiting.said)]
    memory.look(waiting, "unloading")
    with suppress(HostGoneError):
        host.call(actions.HostExit())
        host.call(actions.ServiceGone(name="llm"))
    host.release(gates[running])
    host.release(gates[waiting])
    memory.wait_exit()
    untouched = before == [path.read_bytes() for path in jobs.holding(waiting.said)]
    memory.note("memory/job-file", untouched=untouched)
    memory.note("memory/restarted", routed=memory.manifest.distil.route is not None)
    memory.restart_with_a_route()
    for fact in (running, waiting):
        memory.look(fact)


@area.contract(memory_crash_turn_flushed)
def survives_crash_when_idle(trace: Trace) -> None:
    """SIGKILL after the plugin has finished with a fact, then a restart: the fact is still there."""
    fact = found(trace, "earlier")
    given(trace.before(fact), "process/exit", code=-9)
    require_not_lost(trace, fact)


def _one_note(trace: Trace) -> None:
    opted_in(trace, "queue")
    crashed = found(trace, when="crashed")
    killed = trace.before(crashed).first("process/exit", code=-9)
    require(killed, "the plugin never took this step", crashed)
    has(found(trace), notes=1, jobs=0)


for _name, _moment, _scenario in (
    (
        "after-turn-flushed",
        "the host logs a turn but before the plugin hears",
        memory_crash_turn_flushed,
    ),
    ("after-job-written", "the job is written", memory_crash_job_written),
    ("mid-stream", "the model has begun to distil", memory_crash_mid_stream),
    ("after-output-stored", "the model's output is stored in the job", memory_crash_output_stored),
    ("after-note-published", "the note is published", memory_crash_note_published),
):
    _promise = f"SIGKILL after {_moment}, then a restart: exactly one note."
    area.add(f"survives-crash-{_name}", _promise, (_scenario,), _one_note)


@area.contract(memory_crash_output_stored, memory_crash_note_published)
def resume_makes_no_second_call(trace: Trace) -> None:
    """A job that crashed after the model had answered is finished without another call."""
    given(trace.before(found(trace, when="crashed")), "subject/llm-end", reason="stop")
    has(found(trace), calls=1)


@area.contract(memory_unloaded_with_work)
def unloading_does_not_abort(trace: Trace) -> None:
    """When the host unloads the plugin, the running model call is not aborted."""
    given(trace, "probe/disposed")
    forbid(trace, "subject/llm-end", "the plugin aborted its own call", reason="aborted")


@area.contract(memory_unloaded_with_work)
def unloading_defers_waiting_jobs(trace: Trace) -> None:
    """A job that has not begun when the plugin is unloaded keeps its file untouched."""
    given(trace, "probe/disposed")
    if found(trace, "waiting", "unloading")["calls"]:
        raise NotApplicable("the plugin runs its jobs side by side, so none was waiting")
    has(given(trace, "memory/job-file"), untouched=True)


@area.contract(memory_unloaded_with_work)
def unloading_loses_nothing(trace: Trace) -> None:
    """After the next start, the running job and the waiting one have one note each."""
    for fact in ("running", "waiting"):
        has(found(trace, fact), notes=1, jobs=0)


@area.contract(memory_unloaded_with_work)
def configured_route_comes_first(trace: Trace) -> None:
    """A configured route is used rather than the session's."""
    restarted = given(trace, "memory/restarted")
    if not restarted["routed"]:
        raise NotApplicable("dsh-memory.toml does not give distil.route")
    has(expect(trace.after(restarted), "subject/llm-call"), model=CONFIGURED_MODEL)
