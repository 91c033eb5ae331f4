"""Routes, terminal chunks, retries and the queue."""

import re
from itertools import pairwise

from dsh_conformance.engine.assertions import expect, forbid, given, has, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.model import Fault, Gate, HttpError, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.memory.definition import area, found
from dsh_conformance.suites.memory.host import MemoryHost, with_memory

SESSION_MODEL = "session-model"


@with_memory()
def memory_rerouted_session(memory: MemoryHost) -> None:
    memory.needs("distil.reply", policy="distil")
    session = memory.tell(memory.fact("before"))
    session.hook("reroute", model=SESSION_MODEL)
    memory.note("memory/rerouted")
    memory.tell(memory.fact("after"), session)


@with_memory()
def memory_routeless_turn(memory: MemoryHost) -> None:
    memory.needs("distil.reply", "jobs", "notes", policy="queue")
    fact = memory.fact("fact")
    memory.open().log_turn(fact.prompt, fact.answered)
    memory.settle()
    jobs = memory.files("jobs")
    before = [path.read_bytes() for path in jobs.holding(fact.said)]
    memory.tell(memory.fact("next"))
    untouched = before == [path.read_bytes() for path in jobs.holding(fact.said)]
    memory.note("memory/job-file", untouched=untouched)
    memory.look(fact)


@with_memory()
def memory_odd_endings(memory: MemoryHost) -> None:
    """Each stream carries a whole, valid output; only its end differs."""
    memory.needs("distil.reply", "notes", policy="distil")
    cut, limited, unmetered = map(memory.fact, ("cut", "limited", "unmetered"))
    memory.distils(cut, Reply(memory.output(cut), Fault.EARLY_END))
    memory.distils(limited, Reply(memory.output(limited), token_limit=True))
    memory.distils(unmetered, Reply(memory.output(unmetered), usage=None))
    for fact in (cut, limited, unmetered):
        memory.tell(fact)
        memory.look(fact)


@with_memory()
def memory_failing_model(memory: MemoryHost) -> None:
    memory.needs("distil.reply", "distil.attempts", "jobs", "notes", policy="queue")
    distil = memory.manifest.distil
    memory.note("memory/policy", attempts=distil.attempts, backoffMs=distil.backoff_ms)
    fact = memory.fact("fact")
    memory.distils(fact, Reply(HttpError(500)))
    memory.tell(fact)
    memory.look(fact)
    memory.distils(fact, Reply(memory.output(fact)))
    memory.tell(memory.fact("next"))
    memory.look(fact, "model recovered")
    if memory.manifest.tools.retry:
        memory.use("retry")
        memory.look(fact, "retried")


@with_memory()
def memory_timeout(memory: MemoryHost) -> None:
    memory.needs("distil.reply", "distil.attempts", "jobs", policy="queue")
    fact = memory.fact("fact")
    gates = [Gate() for _ in range(memory.manifest.distil.attempts or 0)]
    memory.distils(fact, Reply(gates[0]))
    memory.open().turn(fact.prompt)
    for gate, following in pairwise([*gates, Gate()]):
        memory.host.reach(gate)
        memory.distils(fact, Reply(following))
        memory.host.call(actions.SubjectExpireTimeouts())
    memory.settle()
    text = "".join(
        path.read_text(errors="replace") for path in memory.files("jobs").holding(fact.said)
    )
    words = {"saysTimeout": r"(?i)timed?[-_ ]?out", "saysAborted": r"(?i)abort"}
    memory.note("memory/job-file", **{name: bool(re.search(w, text)) for name, w in words.items()})


@with_memory()
def memory_finished_job(memory: MemoryHost) -> None:
    memory.needs("jobs", "receipts", policy="queue")
    before = len(list(memory.files("receipts")))
    fact = memory.fact("fact")
    memory.tell(fact)
    memory.look(fact)
    memory.note("memory/receipts", new=len(list(memory.files("receipts"))) - before)


@with_memory()
def memory_corrupt_job(memory: MemoryHost) -> None:
    memory.needs("jobs", "notes", policy="queue")
    jobs = memory.files("jobs")
    corrupt = jobs.root / jobs.pattern.replace("**/", "").replace("*", "0-half-written")
    if "*" not in jobs.pattern:
        raise NotApplicable("the jobs are not in a file each")
    corrupt.parent.mkdir(parents=True, exist_ok=True)
    corrupt.write_text('{"id": "0-half-wri')
    fact = memory.fact("fact")
    memory.tell(fact)
    memory.look(fact)
    if memory.manifest.tools.jobs:
        memory.note("memory/listed", namesCorruptJob="0-half-written" in memory.use("jobs"))


@area.contract(memory_rerouted_session)
def uses_the_sessions_last_route(trace: Trace) -> None:
    """With no route configured, a turn is distilled by the model that its session last used."""
    later = trace.after(given(trace, "memory/rerouted"))
    given(later, "event:request/header")
    has(expect(later, "subject/llm-call"), model=SESSION_MODEL)


@area.contract(memory_routeless_turn)
def never_calls_an_empty_route(trace: Trace) -> None:
    """A turn whose session has recorded no route leads to no call with an empty one."""
    found(trace)
    empty = [
        call for call in trace.all("subject/llm-call") if not (call["provider"] and call["model"])
    ]
    require(not empty, "the model was called with no route", *empty)


@area.contract(memory_routeless_turn)
def job_without_route_is_deferred(trace: Trace) -> None:
    """A job with no route waits at no cost: it is kept, and nothing fails."""
    outcome = found(trace)
    forbid(trace, "subject/llm-end", "an attempt was spent on it", reason="error")
    if outcome["notes"] == 0:
        has(outcome, jobs=1)
        has(given(trace, "memory/job-file"), untouched=True)


@area.contract(memory_odd_endings)
def only_the_terminal_chunk_decides(trace: Trace) -> None:
    """A stream that ends in an error or at the token limit gives no note, even if it parses."""
    given(trace, "subject/llm-end", reason="error")
    for fact in ("cut", "limited"):
        has(found(trace, fact), notes=0)


@area.contract(memory_odd_endings)
def usage_may_be_missing(trace: Trace) -> None:
    """A reply that reports no usage still gives its note."""
    has(found(trace, "unmetered"), notes=1, calls=1)


@area.contract(memory_failing_model)
def gives_up_after_its_attempts(trace: Trace) -> None:
    """A failing job is tried as often as declared, then kept and left alone."""
    attempts = given(trace, "memory/policy")["attempts"]
    for when in ("settled", "model recovered"):
        has(found(trace, when=when), calls=attempts, jobs=1, notes=0)


@area.contract(memory_failing_model)
def attempts_back_off(trace: Trace) -> None:
    """After a failed attempt, the next waits for at least the declared backoff."""
    backoff = given(trace, "memory/policy")["backoffMs"]
    if backoff is None:
        raise NotApplicable("dsh-memory.toml does not give distil.backoff_ms")
    attempts = trace.before(found(trace))
    given(attempts, "subject/llm-end", reason="error")
    for failure in attempts.all("subject/llm-end"):
        if call := attempts.after(failure).first("subject/llm-call"):
            # A lower bound: a busy machine can only make the gap longer.
            gap = call.ms - failure.ms
            require(gap + 2 >= backoff, f"it waited {gap} ms, not {backoff}", failure, call)


@area.contract(memory_failing_model)
def failed_job_can_be_retried(trace: Trace) -> None:
    """Retrying a failed job through the plugin's tool gives its note."""
    found(trace)
    retried = trace.first("memory/found", when="retried")
    if retried is None:
        raise NotApplicable("dsh-memory.toml does not give tools.retry")
    has(retried, notes=1, jobs=0)


@area.contract(memory_timeout)
def timeout_is_not_taken_for_abort(trace: Trace) -> None:
    """A job whose calls timed out says so, though the host reports them as aborted."""
    given(trace, "subject/llm-end", reason="aborted")
    has(given(trace, "memory/job-file"), saysTimeout=True, saysAborted=False)


@area.contract(memory_finished_job)
def finished_job_leaves_a_receipt(trace: Trace) -> None:
    """A finished job leaves the queue, and one receipt."""
    has(found(trace), jobs=0)
    has(given(trace, "memory/receipts"), new=1)


@area.contract(memory_corrupt_job)
def corrupt_job_blocks_nothing(trace: Trace) -> None:
    """With a corrupt file in the queue, later turns still give their notes."""
    has(found(trace), notes=1)


@area.contract(memory_corrupt_job)
def corrupt_job_is_reported(trace: Trace) -> None:
    """The tool that lists jobs names a corrupt job file."""
    found(trace)
    listed = trace.first("memory/listed")
    if listed is None:
        raise NotApplicable("dsh-memory.toml does not give tools.jobs")
    has(listed, namesCorruptJob=True)
