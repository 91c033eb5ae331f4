"""The notes on disk, and the tools that reach them."""

from dsh_conformance.suite.areas.memory.bench import Bench, on_bench
from dsh_conformance.suite.areas.memory.common import area, found
from dsh_conformance.suite.checks import NotApplicable, given, given_all, has, require
from dsh_conformance.trace import Trace

CJK_WORD, CJK_PREFIX = "调度器", "调度"


@on_bench()
def memory_edited_note(bench: Bench) -> None:
    bench.needs("notes")
    fact, edit = bench.fact("fact"), bench.word("edit")
    bench.tell(fact)
    notes = bench.files("notes")
    for note in notes.holding(fact.said):
        note.write_bytes(note.read_bytes() + f"{edit}\n".encode())
        bench.rig.note("memory/edited")
    bench.tell(fact)
    bench.rig.note("memory/edit", survives=bool(notes.holding(edit)))


@on_bench()
def memory_hostile_title(bench: Bench) -> None:
    bench.needs("distil.reply", "notes")
    fact = bench.fact("fact", title="../escaped")
    bench.tell(fact)
    if bench.manifest.tools.write:
        bench.use("write", title="../escaped-too", text=bench.word("written"))
    root = bench.files("notes").root
    outside = [
        p
        for p in bench.rig.home.plugin_files()
        if "escaped" in p.name and not p.is_relative_to(root)
    ]
    bench.look(fact)
    bench.rig.note("memory/escaped", files=len(outside))


@on_bench()
def memory_written_by_tool(bench: Bench) -> None:
    bench.needs("tools.write", "tools.search")
    topic, text = bench.word("topic"), bench.word("written")
    bench.use("write", title=topic, text=f"{topic} {text}")
    bench.rig.note("memory/searched", hit=text in bench.use("search", query=topic))


@on_bench()
def memory_cjk_note(bench: Bench) -> None:
    bench.needs("tools.search")
    fact = bench.fact("fact", extra=f"新的{CJK_WORD}已经上线")
    bench.tell(fact)
    for by, query in (("topic", fact.topic), ("prefix", CJK_PREFIX)):
        bench.rig.note("memory/searched", by=by, hit=fact.said in bench.use("search", query=query))


@on_bench()
def memory_two_hosts(bench: Bench) -> None:
    second = bench.another_host()
    hosts = [bench.host, second]
    facts = [bench.fact(f"fact-{number}") for number in range(6)]
    sessions = [bench.open(host=host) for host in hosts * 3]
    for session, fact in zip(sessions, facts, strict=True):
        session.send(fact.prompt)
    for session in sessions:
        session.idle()
    for host in hosts * 2:
        host.call("subject.settle")
    second.signal("SIGTERM")
    second.wait_exit()
    if not all(map(bench.holds, facts)):
        bench.stop()  # it may save only when it is unloaded
    for fact in facts:
        bench.look(fact)


@area.contract(memory_edited_note)
def persons_edit_survives(trace: Trace) -> None:
    """A note that a person has edited keeps the edit when the same fact comes again."""
    given(trace, "memory/edited")
    has(given(trace, "memory/edit"), survives=True)


@area.contract(memory_hostile_title)
def no_path_escapes_the_vault(trace: Trace) -> None:
    """A title such as `../escaped` puts no file outside the notes' folder."""
    given(trace, "subject/llm-end", reason="stop")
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
    facts = given_all(trace, "memory/found")
    if facts[0]["notes"] is None and not any(fact["stored"] for fact in facts):
        raise NotApplicable("no fact leaves a readable sign, and dsh-memory.toml gives no notes")
    for fact in facts:
        require(fact["stored"], "a fact was lost", fact)
        require(fact["notes"] in (None, 1), f"a fact is in {fact['notes']} notes", fact)
