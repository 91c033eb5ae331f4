"""Routes, terminal chunks, retries and the queue."""

import re
from itertools import pairwise

from dsh_conformance.model import Fault, Gate, HttpError, Reply
from dsh_conformance.suite.areas.memory.bench import Bench, on_bench
from dsh_conformance.suite.areas.memory.common import area, found
from dsh_conformance.suite.checks import NotApplicable, expect, forbid, given, has, require
from dsh_conformance.trace import Trace

SESSION_MODEL = "session-model"


@on_bench()
def memory_rerouted_session(bench: Bench) -> None:
    bench.needs("distil.reply")
    session = bench.tell(bench.fact("before"))
    session.hook("reroute", model=SESSION_MODEL)
    bench.rig.note("memory/rerouted")
    bench.tell(bench.fact("after"), session)


@on_bench()
def memory_routeless_turn(bench: Bench) -> None:
    bench.needs("distil.reply", "jobs", "notes")
    fact = bench.fact("fact")
    bench.open().log_turn(fact.prompt, fact.answered)
    bench.settle()
    jobs = bench.files("jobs")
    before = [path.read_bytes() for path in jobs.holding(fact.said)]
    bench.tell(bench.fact("next"))
    untouched = before == [path.read_bytes() for path in jobs.holding(fact.said)]
    bench.rig.note("memory/job-file", untouched=untouched)
    bench.look(fact)


@on_bench()
def memory_odd_endings(bench: Bench) -> None:
    """Each stream carries a whole, valid output; only its end differs."""
    bench.needs("distil.reply", "notes")
    cut, limited, unmetered = map(bench.fact, ("cut", "limited", "unmetered"))
    bench.distils(cut, Reply(bench.output(cut), Fault.EARLY_END))
    bench.distils(limited, Reply(bench.output(limited), token_limit=True))
    bench.distils(unmetered, Reply(bench.output(unmetered), usage=None))
    for fact in (cut, limited, unmetered):
        bench.tell(fact)
        bench.look(fact)


@on_bench()
def memory_failing_model(bench: Bench) -> None:
    bench.needs("distil.reply", "distil.attempts", "jobs", "notes")
    distil = bench.manifest.distil
    bench.rig.note("memory/policy", attempts=distil.attempts, backoffMs=distil.backoff_ms)
    fact = bench.fact("fact")
    bench.distils(fact, Reply(HttpError(500)))
    bench.tell(fact)
    bench.look(fact)
    bench.distils(fact, Reply(bench.output(fact)))
    bench.tell(bench.fact("next"))
    bench.look(fact, "model recovered")
    if bench.manifest.tools.retry:
        bench.use("retry")
        bench.look(fact, "retried")


@on_bench()
def memory_timeout(bench: Bench) -> None:
    bench.needs("distil.reply", "distil.attempts", "jobs")
    fact = bench.fact("fact")
    gates = [Gate() for _ in range(bench.manifest.distil.attempts or 0)]
    bench.distils(fact, Reply(gates[0]))
    bench.open().turn(fact.prompt)
    for gate, following in pairwise([*gates, Gate()]):
        bench.host.reach(gate)
        bench.distils(fact, Reply(following))
        bench.host.call("subject.expire-timeouts")
    bench.settle()
    text = "".join(
        path.read_text(errors="replace") for path in bench.files("jobs").holding(fact.said)
    )
    words = {"saysTimeout": r"(?i)timed?[-_ ]?out", "saysAborted": r"(?i)abort"}
    bench.rig.note(
        "memory/job-file", **{name: bool(re.search(w, text)) for name, w in words.items()}
    )


@on_bench()
def memory_finished_job(bench: Bench) -> None:
    bench.needs("jobs", "receipts")
    before = len(list(bench.files("receipts")))
    fact = bench.fact("fact")
    bench.tell(fact)
    bench.look(fact)
    bench.rig.note("memory/receipts", new=len(list(bench.files("receipts"))) - before)


@on_bench()
def memory_corrupt_job(bench: Bench) -> None:
    bench.needs("jobs", "notes")
    jobs = bench.files("jobs")
    corrupt = jobs.root / jobs.pattern.replace("**/", "").replace("*", "0-half-written")
    corrupt.parent.mkdir(parents=True, exist_ok=True)
    corrupt.write_text('{"id": "0-half-wri')
    fact = bench.fact("fact")
    bench.tell(fact)
    bench.look(fact)
    if bench.manifest.tools.jobs:
        bench.rig.note("memory/listed", namesCorruptJob="0-half-written" in bench.use("jobs"))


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
