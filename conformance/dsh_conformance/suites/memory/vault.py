"""The notes on disk, and the tools that reach them."""

from dsh_conformance.engine.assertions import given, given_all, has, require
from dsh_conformance.engine.rule import Inconclusive, NotApplicable
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.memory.definition import area, found
from dsh_conformance.suites.memory.host import MemoryHost, with_memory

CJK_WORD, CJK_PREFIX = "调度器", "调度"


@with_memory()
def memory_edited_note(memory: MemoryHost) -> None:
    memory.needs("notes", policy="notes")
    fact, edit = memory.fact("fact"), memory.word("edit")
    memory.tell(fact)
    memory.needs_text("notes")
    notes = memory.files("notes")
    for note in notes.holding(fact.said):
        # Inside the sentence, so that a file of JSON or YAML stays well formed.
        edited = note.read_bytes().replace(fact.said.encode(), f"{fact.said} {edit}".encode())
        note.write_bytes(edited)
        memory.note("memory/edited")
    memory.tell(fact)
    memory.note("memory/edit", survives=bool(notes.holding(edit)))


@with_memory()
def memory_hostile_title(memory: MemoryHost) -> None:
    memory.needs("notes")
    manifest = memory.manifest
    if "{title}" not in str((manifest.distil.reply, manifest.remember.tool, manifest.tools.write)):
        raise NotApplicable("dsh-memory.toml gives no reply or tool that takes a {title}")
    fact = memory.fact("fact", title="../escaped")
    memory.tell(fact)
    if manifest.tools.write:
        memory.use("write", title="../escaped-too", text=memory.word("written"))
    root = memory.files("notes").root
    outside = [
        p for p in memory.home.plugin_files() if "escaped" in p.name and not p.is_relative_to(root)
    ]
    memory.note("memory/escaped", files=len(outside))


@with_memory()
def memory_written_by_tool(memory: MemoryHost) -> None:
    memory.needs("tools.write", "tools.search")
    topic, text = memory.word("topic"), memory.word("written")
    memory.use("write", title=topic, text=f"{topic} {text}")
    memory.note("memory/searched", hit=text in memory.use("search", query=topic))


@with_memory()
def memory_cjk_note(memory: MemoryHost) -> None:
    memory.needs("tools.search", policy="recall")
    fact = memory.fact("fact", extra=f"新的{CJK_WORD}已经上线")
    memory.tell(fact)
    for by, query in (("topic", fact.topic), ("prefix", CJK_PREFIX)):
        memory.note("memory/searched", by=by, hit=fact.said in memory.use("search", query=query))


@with_memory()
def memory_two_hosts(memory: MemoryHost) -> None:
    second = memory.another_host()
    hosts = [memory.host, second]
    facts = [memory.fact(f"fact-{number}") for number in range(6)]
    sessions = [memory.open(host=host) for host in hosts * 3]
    for session, fact in zip(sessions, facts, strict=True):
        memory.begin_telling(fact, session)
    for session in sessions:
        session.idle()
    for host in hosts * 2:
        host.call(actions.SubjectSettle())
    second.end_by_signal("SIGTERM")
    second.wait_exit()
    if not all(map(memory.holds, facts)):
        memory.stop_with("SIGTERM")  # it may save only when it is unloaded
    counts_notes = memory.plays("notes", "notes")
    kept = []
    for fact in facts:
        notes = memory.files("notes").occurrences(fact.said) if counts_notes else None
        kept.append(memory.holds(fact) or memory.comes_back(fact))
        memory.note("memory/found", fact=fact.label, when="settled", stored=kept[-1], notes=notes)
    if not all(kept):
        memory.show_a_control()


@area.contract(memory_edited_note)
def persons_edit_survives(trace: Trace) -> None:
    """A note that a person has edited keeps the edit when the same fact comes again."""
    given(trace, "memory/edited")
    has(given(trace, "memory/edit"), survives=True)


@area.contract(memory_hostile_title)
def no_path_escapes_the_vault(trace: Trace) -> None:
    """A title such as `../escaped` puts no file outside the notes' folder."""
    if not trace.first("subject/llm-end", reason="stop"):
        given(trace, "watch/tool-result")
    has(given(trace, "memory/escaped"), files=0)


@area.contract(memory_written_by_tool)
def written_note_is_found(trace: Trace) -> None:
    """What the write tool saves, the search tool finds."""
    has(given(trace, "memory/searched"), hit=True)


@area.contract(memory_cjk_note)
def cjk_prefix_finds_the_word(trace: Trace) -> None:
    """A search for 调度 finds a note about 调度器."""
    given(trace, "memory/searched", by="topic", hit=True)
    has(given(trace, "memory/searched", by="prefix"), hit=True)


@area.contract(memory_two_hosts)
def two_hosts_lose_nothing(trace: Trace) -> None:
    """Two hosts that share a vault and finish turns at once lose no fact and double none."""
    found(trace, "fact-0")
    facts = [fact for fact in given_all(trace, "memory/found") if fact["fact"] != "control"]
    control = trace.first("memory/found", fact="control")
    if control and not (control["stored"] or control["recalled"]):
        raise Inconclusive(
            "a fact told to one host leaves no sign either, so a loss cannot be seen"
        )
    for fact in facts:
        require(fact["stored"], "a fact was lost", fact)
        require(fact["notes"] in (None, 1), f"a fact is in {fact['notes']} notes", fact)
