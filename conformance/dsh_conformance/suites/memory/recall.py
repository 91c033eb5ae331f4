"""What reaches the model."""

from dsh_conformance.engine.assertions import expect, forbid, given, given_all, has, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.errors import ScenarioError
from dsh_conformance.model import Ask
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.memory.definition import area, found, opted_in
from dsh_conformance.suites.memory.host import Fact, MemoryHost, with_memory

_STILL_READ = "the plugin holds its notes open or in memory, so it could still read them"


@with_memory()
def memory_next_process(memory: MemoryHost) -> None:
    fact = memory.fact("fact")
    memory.tell(fact)
    memory.stop_with("SIGTERM")
    memory.note("memory/found", fact=fact.label, when="settled", stored=memory.holds(fact))
    session = memory.open()
    memory.note("memory/restarted")
    memory.recall(fact, session, "first turn")
    if memory.plays("recall"):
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
    can_search = memory.plays("recall", "tools.search")
    root, host_storage = memory.files("notes").root, memory.home.dsh / "storages"
    if root in (memory.home.user, memory.home.dsh, memory.home.workspace, host_storage):
        raise NotApplicable("the notes have no folder of their own")
    if not any(memory.files("notes")):
        raise ScenarioError("after a fact was told, `notes` matches no file")
    query = memory.word("absent")
    no_match = can_search and memory.use("search", query=query)
    moved = root.rename(memory.home.root / "unplugged")
    root.write_text("not a folder")
    memory.note("memory/unplugged")
    memory.recall(fact, memory.open(), "unplugged")
    if can_search:
        answer = memory.use("search", query=fact.topic)
        same = answer.replace(fact.topic, query) == no_match
        memory.note("memory/searched", readsAsEmpty=same, hit=fact.said in answer or None)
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
    for when in ("same process", "next process"):
        read = memory.recall(fact, memory.open(), when)
        if "no_such_variable" in read:
            return
        if when == "same process":
            memory.stop_with("SIGTERM")
    memory.note("memory/cut")


def _recalled(trace: Trace) -> Record:
    return given(trace, "memory/recalled", when="first turn")


def _why(trace: Trace) -> list[Record]:
    """What went wrong on the way, if anything did."""
    commands = [record for record in trace.all("command/result") if record["result"] != "success"]
    tools = trace.all("watch/tool-result", isError=True)
    return [*commands, *tools, *trace.all("event:turn/end", reason="error")]


@area.contract(memory_next_process)
def remembers(trace: Trace) -> None:
    """What the user asks to have remembered outlives the process."""
    outcome = found(trace)
    kept = outcome["stored"] or _recalled(trace)["times"]
    require(kept, "it is in none of the plugin's files", *_why(trace), outcome)


@area.contract(memory_next_process)
def recalls_in_the_next_process(trace: Trace) -> None:
    """A fact from one process reaches the model in the next: unasked, or by the declared search."""
    recalled = _recalled(trace)
    require(recalled["times"], "the request does not hold it", *_why(trace), recalled)


@area.contract(memory_next_process)
def breaks_no_turn(trace: Trace) -> None:
    """The turns in which a fact is told and asked for complete."""
    _recalled(trace)
    for end in given_all(trace, "event:turn/end"):
        has(end, reason="completed")


@area.contract(memory_next_process)
def recalls_once(trace: Trace) -> None:
    """A recalled fact is in a request once, in a later turn of the session too."""
    opted_in(trace, "recall")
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
    messages = later.before(_recalled(trace)).all("event:user/message")
    users = [message for message in messages if message["source"] == "user"]
    require(len(users) <= 1, "it passes for the user's own message", *users)
    for message in messages:
        if log_format == 0 and message not in users:
            has(message, source="plugin")
    if not _recalled(trace)["times"] or _recalled(trace)["inNoMessage"]:
        raise NotApplicable("nothing was recalled in a message")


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
    recalled = trace.first("memory/recalled", when="unplugged")
    if recalled and recalled["times"]:
        raise NotApplicable(_STILL_READ)


@area.contract(memory_broken_vault)
def unavailable_is_not_empty(trace: Trace) -> None:
    """While the notes cannot be read, a search does not answer as if none matched."""
    given(trace, "memory/unplugged")
    opted_in(trace, "recall")
    searched = trace.first("memory/searched")
    if searched is None:
        raise NotApplicable("dsh-memory.toml does not give tools.search")
    if searched["hit"]:
        raise NotApplicable(_STILL_READ)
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
    is_recalled = any(recalled["times"] for recalled in later.all("memory/recalled"))
    if not is_recalled or later.first("memory/cut"):
        raise NotApplicable("the braces were not recalled")
