"""Crashes at each durable step, and being unloaded with work to do."""

from collections.abc import Callable
from contextlib import suppress

from dsh_conformance.errors import HostGoneError
from dsh_conformance.model import Gate, Reply
from dsh_conformance.suite.areas.memory.bench import CONFIGURED_MODEL, Bench, Fact, on_bench
from dsh_conformance.suite.areas.memory.common import area, found
from dsh_conformance.suite.checks import NotApplicable, expect, forbid, given, has, require
from dsh_conformance.trace import Trace

_crash_test = on_bench("crashes")


def _crash_and_restart(bench: Bench, crash: Callable[[Fact], None]) -> None:
    bench.needs("distil.reply", "jobs", "notes")
    fact = bench.fact("fact")
    crash(fact)
    bench.look(fact, "crashed")
    bench.distils(fact, Reply(bench.output(fact)))
    bench.settle()
    bench.look(fact)


def _crash_when_written(bench: Bench, fact: Fact, kind: str, text: str) -> None:
    host, files = bench.host, bench.files(kind)
    host.call("subject.crash-at", root=str(files.root), pattern=files.pattern, text=text)
    with suppress(HostGoneError):
        bench.open().turn(fact.prompt)
        host.call("subject.settle")
        host.signal("SIGTERM")  # it never got there
    host.wait_exit()


@_crash_test
def memory_crash_turn_flushed(bench: Bench) -> None:
    def crash(fact: Fact) -> None:
        bench.host.call("subject.deafen-at-turn-end")
        session = bench.open()
        session.turn(fact.prompt)
        session.flush()
        bench.stop("SIGKILL")

    _crash_and_restart(bench, crash)


@_crash_test
def memory_crash_job_written(bench: Bench) -> None:
    _crash_and_restart(bench, lambda fact: _crash_when_written(bench, fact, "jobs", fact.said))


@_crash_test
def memory_crash_mid_stream(bench: Bench) -> None:
    def crash(fact: Fact) -> None:
        gate = Gate()
        bench.distils(fact, Reply(bench.output(fact), gate))
        bench.open().turn(fact.prompt)
        bench.host.reach(gate)
        bench.stop("SIGKILL")

    _crash_and_restart(bench, crash)


@_crash_test
def memory_crash_output_stored(bench: Bench) -> None:
    _crash_and_restart(bench, lambda fact: _crash_when_written(bench, fact, "jobs", fact.distilled))


@_crash_test
def memory_crash_note_published(bench: Bench) -> None:
    _crash_and_restart(bench, lambda fact: _crash_when_written(bench, fact, "notes", fact.said))


@_crash_test
def memory_unloaded_with_work(bench: Bench) -> None:
    """Three jobs wait, the host unloads during the first, and the next has a configured route."""
    bench.needs("distil.reply", "jobs", "notes")
    host, jobs = bench.host, bench.files("jobs")
    opener, running, waiting = map(bench.fact, ("opener", "running", "waiting"))
    gates = {fact: Gate() for fact in (opener, running, waiting)}
    for fact, gate in gates.items():
        bench.distils(fact, Reply(bench.output(fact), gate))
    # While the opener is held, the other two pile up, so one pass over the queue finds both.
    for fact in gates:
        bench.open().turn(fact.prompt)
        host.reach(gates[opener])
    host.release(gates[opener])
    host.reach(gates[running])
    before = [path.read_bytes() for path in jobs.holding(waiting.said)]
    bench.look(waiting, "unloading")
    with suppress(HostGoneError):
        host.call("host.exit")
        host.call("service.gone", name="llm")
    host.release(gates[running])
    host.release(gates[waiting])
    host.wait_exit()
    untouched = before == [path.read_bytes() for path in jobs.holding(waiting.said)]
    bench.rig.note("memory/job-file", untouched=untouched)
    bench.rig.note("memory/restarted", routed=bench.manifest.distil.route is not None)
    bench.restart(routed=True)
    for fact in (running, waiting):
        bench.look(fact)


def _one_note(trace: Trace) -> None:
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
