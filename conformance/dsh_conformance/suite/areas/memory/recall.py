"""What reaches the model."""

from dsh_conformance.model import Ask
from dsh_conformance.suite.areas.memory.bench import Bench, Fact, on_bench
from dsh_conformance.suite.areas.memory.common import area, found
from dsh_conformance.suite.checks import NotApplicable, expect, forbid, given, has, require
from dsh_conformance.trace import Record, Trace


@on_bench()
def memory_next_process(bench: Bench) -> None:
    fact = bench.fact("fact")
    bench.tell(fact)
    bench.stop()
    bench.look(fact)
    session = bench.open()
    bench.rig.note("memory/restarted")
    bench.recall(fact, session, "first turn")
    bench.recall(fact, session, "second turn", f"Once more: {fact.question}")


@on_bench()
def memory_rejected_step(bench: Bench) -> None:
    fact = bench.fact("fact")
    bench.tell(fact)
    session = bench.open()
    session.hook("reject")  # registered last, so the plugin's listener is given the rejection
    bench.recall(fact, session, "rejected")


@on_bench()
def memory_broken_vault(bench: Bench) -> None:
    bench.needs("notes")
    fact = bench.fact("fact")
    bench.tell(fact)
    root = bench.files("notes").root
    if root in (bench.rig.home.user, bench.rig.home.dsh, bench.rig.home.workspace):
        raise NotApplicable("the notes have no folder of their own")
    can_search = bench.manifest.tools.search is not None
    query = bench.word("absent")
    no_match = can_search and bench.use("search", query=query)
    root.mkdir(parents=True, exist_ok=True)
    moved = root.rename(bench.rig.home.root / "unplugged")
    root.write_text("not a folder")
    bench.rig.note("memory/unplugged")
    bench.ask(bench.open(), fact.question)
    if can_search:
        answer = bench.use("search", query=fact.topic)
        same = answer.replace(fact.topic, query) == no_match
        bench.rig.note("memory/searched", readsAsEmpty=same)
    root.unlink()
    moved.rename(root)


def _note_injection(bench: Bench, ask: Ask | None, facts: list[Fact], when: str) -> None:
    blocks = [block for message in ask.messages for block in message.blocks] if ask else []
    texts = [block for block in blocks if any(fact.said in block for fact in facts)]
    shown = [fact for fact in facts if any(fact.said in text for text in texts)]
    whole = all(any(fact.extra[-12:] in text for text in texts) for fact in shown)
    size = sum(map(len, texts))
    bench.rig.note("memory/injected", when=when, facts=len(shown), whole=whole, codePoints=size)


@on_bench()
def memory_many_notes(bench: Bench) -> None:
    bench.needs("recall.brief", "recall.per_prompt")
    brief, per_prompt = bench.manifest.recall.brief or 0, bench.manifest.recall.per_prompt or 0
    bench.rig.note("memory/policy", brief=brief, perPrompt=per_prompt)
    theme = bench.word("theme")
    # Three of these fit in a brief. Most of their code points take two UTF-16 units.
    padding = "😀" * (brief // 4)
    extras = [f"{theme} {padding} {bench.word('end')}" for _ in range(per_prompt + 5)]
    facts = [bench.fact("many", extra=extra) for extra in extras]
    for fact in facts:
        bench.tell(fact)
    session = bench.open()
    _note_injection(bench, bench.ask(session, bench.word("hello")), facts, "unrelated prompt")
    _note_injection(bench, bench.ask(session, f"Recap {theme}"), facts, "related prompt")


@on_bench()
def memory_double_braces(bench: Bench) -> None:
    fact = bench.fact("fact", extra="Its template is {{no_such_variable}} and {{ 调度 }}.")
    bench.tell(fact)
    bench.rig.note("memory/told")
    if not bench.recall(fact, bench.open(), "same process"):
        bench.stop()
        bench.recall(fact, bench.open(), "next process")


def _recalled(trace: Trace) -> Record:
    return given(trace, "memory/recalled", when="first turn")


def _why(trace: Trace) -> list[Record]:
    return [*trace.all("subject/unloadable"), *trace.all("event:turn/end", reason="error")]


@area.contract(memory_next_process)
def remembers(trace: Trace) -> None:
    """What the user asks to have remembered outlives the process."""
    outcome = found(trace)
    kept = outcome["stored"] or _recalled(trace)["times"]
    require(kept, "it is in none of the plugin's files", *_why(trace), outcome)


@area.contract(memory_next_process)
def recalls_in_the_next_process(trace: Trace) -> None:
    """A fact from one process is in the model's first request in the next."""
    recalled = _recalled(trace)
    require(recalled["times"], "the request does not hold it", *_why(trace), recalled)


@area.contract(memory_next_process)
def recalls_once(trace: Trace) -> None:
    """A recalled fact is in a request once, in a later turn of the session too."""
    if not _recalled(trace)["times"]:
        raise NotApplicable("nothing was recalled")
    for recalled in trace.all("memory/recalled"):
        require((recalled["times"] or 0) <= 1, f"it is there {recalled['times']} times", recalled)


@area.contract(memory_next_process)
def source_kind_can_be_migrated(trace: Trace) -> None:
    """Recalled text has a source kind that this host accepts and later hosts can migrate."""
    later = trace.after(given(trace, "memory/restarted"))
    log_format = given(trace, "session/opened")["format"]
    has(expect(later, "event:turn/end"), reason="completed")
    own, *others = later.before(_recalled(trace)).all("event:user/message")
    for message in others:
        require(message["source"] != own["source"], "it passes for the user's own message", message)
        if log_format == 0:
            has(message, source="plugin")


@area.contract(memory_rejected_step)
def respects_a_rejected_step(trace: Trace) -> None:
    """Recall leaves a `reject` decision as it is."""
    later = trace.after(given(trace, "listener/rejected"))
    has(expect(later, "event:turn/end"), reason="blocked")
    forbid(later, "event:user/message", "a message was logged for a rejected step")


@area.contract(memory_broken_vault)
def recall_error_breaks_no_turn(trace: Trace) -> None:
    """A turn completes while the notes cannot be read."""
    has(expect(trace.after(given(trace, "memory/unplugged")), "event:turn/end"), reason="completed")


@area.contract(memory_broken_vault)
def unavailable_is_not_empty(trace: Trace) -> None:
    """While the notes cannot be read, a search does not answer as if none matched."""
    given(trace, "memory/unplugged")
    searched = trace.first("memory/searched")
    if searched is None:
        raise NotApplicable("dsh-memory.toml does not give tools.search")
    has(searched, readsAsEmpty=False)


@area.contract(memory_many_notes)
def brief_is_within_budget(trace: Trace) -> None:
    """A session's brief has at most the declared code points, and is cut at whole notes."""
    budget = given(trace, "memory/policy")["brief"]
    brief = given(trace, "memory/injected", when="unrelated prompt")
    require(brief["facts"], "there is no brief", brief)
    require(brief["codePoints"] <= budget, f"it is over {budget} code points", brief)
    has(brief, whole=True)


@area.contract(memory_many_notes)
def prompt_adds_a_few_relevant_notes(trace: Trace) -> None:
    """A later prompt brings in notes on its subject, at most as many as declared."""
    limit = given(trace, "memory/policy")["perPrompt"]
    brief, later = (
        given(trace, "memory/injected", when=f"{w} prompt") for w in ("unrelated", "related")
    )
    added = later["facts"] - brief["facts"]
    require(1 <= added <= limit, f"it added {added} notes, not 1 to {limit}", brief, later)


@area.contract(memory_double_braces)
def double_braces_break_no_turn(trace: Trace) -> None:
    """A note with `{{double braces}}` is recalled without breaking the turn."""
    later = trace.after(given(trace, "memory/told"))
    for end in later.all("event:turn/end"):
        has(end, reason="completed")
    if not any(recalled["times"] for recalled in later.all("memory/recalled")):
        raise NotApplicable("the note was not recalled")
