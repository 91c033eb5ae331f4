"""What reaches the model."""

from dsh_conformance.engine.assertions import expect, forbid, given, has, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.model import Ask
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.memory.definition import area, found
from dsh_conformance.suites.memory.host import Fact, MemoryHost, with_memory


@with_memory()
def memory_next_process(memory: MemoryHost) -> None:
    fact = memory.fact("fact")
    memory.tell(fact)
    memory.stop_with("SIGTERM")
    memory.look(fact)
    session = memory.open()
    memory.note("memory/restarted")
    memory.recall(fact, session, "first turn")
    memory.recall(fact, session, "second turn", f"Once more: {fact.question}")


@with_memory()
def memory_rejected_step(memory: MemoryHost) -> None:
    fact = memory.fact("fact")
    memory.tell(fact)
    session = memory.open()
    session.hook("reject")  # registered last, so the plugin's listener is given the rejection
    memory.recall(fact, session, "rejected")


@with_memory()
def memory_broken_vault(memory: MemoryHost) -> None:
    memory.needs("notes")
    fact = memory.fact("fact")
    memory.tell(fact)
    root = memory.files("notes").root
    if root in (memory.home.user, memory.home.dsh, memory.home.workspace):
        raise NotApplicable("the notes have no folder of their own")
    can_search = memory.manifest.tools.search is not None
    query = memory.word("absent")
    no_match = can_search and memory.use("search", query=query)
    root.mkdir(parents=True, exist_ok=True)
    moved = root.rename(memory.home.root / "unplugged")
    root.write_text("not a folder")
    memory.note("memory/unplugged")
    memory.ask(memory.open(), fact.question)
    if can_search:
        answer = memory.use("search", query=fact.topic)
        same = answer.replace(fact.topic, query) == no_match
        memory.note("memory/searched", readsAsEmpty=same)
    root.unlink()
    moved.rename(root)


def _note_injection(memory: MemoryHost, ask: Ask | None, facts: list[Fact], when: str) -> None:
    blocks = [block for message in ask.messages for block in message.blocks] if ask else []
    texts = [block for block in blocks if any(fact.said in block for fact in facts)]
    shown = [fact for fact in facts if any(fact.said in text for text in texts)]
    whole = all(any(fact.extra[-12:] in text for text in texts) for fact in shown)
    size = sum(map(len, texts))
    memory.note("memory/injected", when=when, facts=len(shown), whole=whole, codePoints=size)


@with_memory()
def memory_many_notes(memory: MemoryHost) -> None:
    memory.needs("recall.brief", "recall.per_prompt")
    brief, per_prompt = memory.manifest.recall.brief or 0, memory.manifest.recall.per_prompt or 0
    memory.note("memory/policy", brief=brief, perPrompt=per_prompt)
    theme = memory.word("theme")
    # Three of these fit in a brief. Most of their code points take two UTF-16 units.
    padding = "😀" * (brief // 4)
    extras = [f"{theme} {padding} {memory.word('end')}" for _ in range(per_prompt + 5)]
    facts = [memory.fact("many", extra=extra) for extra in extras]
    for fact in facts:
        memory.tell(fact)
    session = memory.open()
    _note_injection(memory, memory.ask(session, memory.word("hello")), facts, "unrelated prompt")
    _note_injection(memory, memory.ask(session, f"Recap {theme}"), facts, "related prompt")


@with_memory()
def memory_double_braces(memory: MemoryHost) -> None:
    fact = memory.fact("fact", extra="Its template is {{no_such_variable}} and {{ 调度 }}.")
    memory.tell(fact)
    memory.note("memory/told")
    if not memory.recall(fact, memory.open(), "same process"):
        memory.stop_with("SIGTERM")
        memory.recall(fact, memory.open(), "next process")


def _recalled(trace: Trace) -> Record:
    return given(trace, "memory/recalled", when="first turn")


def _why(trace: Trace) -> list[Record]:
    return trace.all("event:turn/end", reason="error")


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
