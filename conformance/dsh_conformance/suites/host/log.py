import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import cast
from uuid import uuid4

from dsh_conformance import sessionlog
from dsh_conformance.engine.assertions import expect, given, given_all, has, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import shared
from dsh_conformance.errors import HostGoneError, RefusedError, ScenarioError
from dsh_conformance.launch.boot import start
from dsh_conformance.launch.host import Host, Session
from dsh_conformance.model import ANSWER, Reasoning, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.records import EVENT, STORED
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.sessionlog import Event
from dsh_conformance.suites.host import stored_logs
from dsh_conformance.suites.host.forms import AreaOfForms, begin
from dsh_conformance.suites.host.shared_scenarios import read_file
from dsh_conformance.suites.host.stored_logs import (
    cold_read,
    count_differing,
    inspected,
    sessions_of,
    stored_events,
)
from dsh_conformance.suites.host.tape.sequences import tape_of

JSONL = "packages/session/session-persistence-jsonl"

area = AreaOfForms(
    "log",
    "The session log on disk, through crashes, resumes and upgrades.",
    snapshot_kinds=("log/",),
    source="docs/subsystems/persistence.md",
)

TORN_BYTES = 10
"""More than a frame's checksum, and less than any frame."""


def _log_of(host: Host, session_id: str) -> Path:
    if path := stored_logs.find_log(sessions_of(host), session_id):
        return path
    raise ScenarioError("the session has no log")


def _note_stored(host: Host, session: Session) -> list[Event]:
    events = stored_events(sessions_of(host), session.id)
    for event in events:
        host.note(cast(Kind, STORED + event["type"]), session=session.label, seq=event["seq"])
    return events


def _note_cold_read(host: Host, session_id: str) -> None:
    read = cold_read(host, session_id)
    ends = [event["data"]["reason"]["kind"] for event in read.events if event["type"] == "turn/end"]
    host.note("cold/read", loaded=not read.error, error=read.error, turns=ends)


def _resume_for_a_turn(host: Host, session_id: str) -> None:
    """Leaves the label ``resumed`` on all that the session does from now on."""
    before = stored_events(sessions_of(host), session_id)
    session = host.open("resumed", resume=session_id)
    session.turn(host.script.prompt())
    session.flush()
    verdict = inspected(_log_of(host, session_id)).verdict
    after = [] if verdict == "invalid" else _note_stored(host, session)
    host.note("log/resumed", verdict=verdict, keptAll=after[: len(before)] == before)


@shared()
def logged_turns(host: Host) -> None:
    _log_and_resume(host, host.open())
    host.reset()
    begin(host, "child session")
    _log_and_resume(host, host.open(parent=host.open("parent").id))


def _log_and_resume(host: Host, session: Session) -> None:
    thinking = Reply(Reasoning(host.script.marker("thought")), read_file(host, exists=True))
    session.turn(host.script.prompt(thinking, ANSWER))
    # Format 0 packs a run of three deltas into one row.
    session.turn(host.script.prompt(Reply(ANSWER, ANSWER, ANSWER)))
    session.flush()
    path = _log_of(host, session.id)
    found = inspected(path)
    host.note(
        "log/file",
        name=path.name,
        mode=f"{stat.S_IMODE(path.stat().st_mode):04o}",
        format=found.format,
        verdict=found.verdict,
        rules=[problem.rule for problem in found.problems],
    )
    if found.verdict == "invalid":
        return
    committed = host.call(actions.StorageCommitted(session=session.label))
    host.note(
        "log/read",
        differing=count_differing(_note_stored(host, session), committed),
        sameCwd=sessionlog.read_header(path).get("cwd") == str(host.home.workspace),
    )
    host.reset()
    _resume_for_a_turn(host, session.id)


def _try_second_writer(host: Host, session_id: str, holder: str) -> bool:
    try:
        host.open("second-writer", resume=session_id)
    except RefusedError as error:
        host.note("log/second-writer", holder=holder, refused=True, error=str(error))
        return False
    host.note("log/second-writer", holder=holder, refused=False)
    return True


@shared()
def killed_writer(host: Host) -> None:
    """Another process in the same home holds one session, and dies in a turn of a second."""
    doomed = start(host.bed)
    held, session = doomed.open("held"), doomed.open()
    for each in (held, session):
        each.turn(host.script.prompt())
        each.flush()
    admitted = _try_second_writer(host, held.id, "alive")
    doomed.call(actions.StorageCrashAt(session=session.label, type="turn/end"))
    with suppress(HostGoneError):
        session.turn(host.script.prompt())
    doomed.wait_exit()
    _note_stored(host, session)
    _note_cold_read(host, session.id)
    if not admitted:
        _try_second_writer(host, held.id, "dead")
    _resume_for_a_turn(host, session.id)


@shared()
def torn_tail(host: Host) -> None:
    session = host.open()
    session.turn(host.script.prompt())
    session.flush()
    path = _log_of(host, session.id)
    size = path.stat().st_size
    host.reset()
    os.truncate(path, size - TORN_BYTES)
    found = inspected(path)
    host.note("log/torn", verdict=found.verdict, openTurn=found.open_turn)
    _note_cold_read(host, session.id)
    _resume_for_a_turn(host, session.id)


def _conversation(events: list[Event]) -> list[tuple[str, str]]:
    """The messages by type and id. A migration rewrites their form, and may add a system one."""
    kinds = ("user/message", "assistant/message", "tool/result")
    spoken = (event for event in events if event["type"] in kinds)
    return [(event["type"], event["data"].get("message", event["data"])["id"]) for event in spoken]


@shared()
def older_logs(host: Host) -> None:
    current = host.call(actions.StorageFormat())
    if not (older := [format for format in sessionlog.FORMATS if format < current]):
        raise NotApplicable("this host writes the first log format")
    for format in older:
        tape, words = tape_of(format, ["tool", "answer"]), host.script.marker(f"format-{format}")
        with tape.in_turn(), tape.in_step():
            tape.prompt(words)
            tape.answer()
        header = tape.header(f"session-{uuid4()}", str(host.home.workspace))
        content = stored_logs.frames(header, [stored_logs.lines(tape.events)])
        old = stored_logs.plant(sessions_of(host), header, content)
        try:
            session = host.open(f"format-{format}", resume=header["id"])
        except RefusedError as error:
            host.note("log/migrated", error=str(error), untouched=_holds(old, content))
            host.note("scenario/degraded")
            continue
        session.turn(host.script.prompt())
        session.flush()
        new = inspected(_log_of(host, session.id))
        before = _conversation(tape.events)
        after = _conversation(stored_events(sessions_of(host), session.id))
        host.note(
            "log/migrated",
            session=session.label,
            isCurrent=new.format == current,
            verdict=new.verdict,
            lost=count_differing(before, after[: len(before)]),
            untouched=_holds(old, content),
        )


def _holds(path: Path, content: bytes) -> bool:
    return path.exists() and path.read_bytes() == content


def _events(trace: Trace, prefix: Kind, session: str) -> list[tuple[int, str]]:
    return [(r["seq"], r.kind.removeprefix(prefix)) for r in trace.all(prefix, session=session)]


def _last_stored(trace: Trace) -> list[Record]:
    return trace.all(STORED, session="subject")[-3:]


@area.contract(logged_turns)
def equals_the_events_announced(trace: Trace) -> None:
    """After a flush the log holds the events that were announced, in order and field for field."""
    read = given(trace, "log/read")
    given(trace, "event:tool/result")
    announced, stored = (_events(trace.before(read), kind, "subject") for kind in (EVENT, STORED))
    problem = f"{len(announced)} events were announced, and the {len(stored)} stored are not those"
    require(announced == stored, problem, *_last_stored(trace), read)
    has(read, differing=0)


@area.contract(logged_turns, source=f"{JSONL}/README.md")
def starts_with_a_header_frame(trace: Trace) -> None:
    """The first frame is the header alone, with the session's format and cwd; the rest is valid."""
    format = given(trace, "session/opened")["format"]
    has(given(trace, "log/file"), rules=[], verdict="ok", format=format)
    has(given(trace, "log/read"), sameCwd=True)


@area.contract(logged_turns, source=f"{JSONL}/README.md")
def is_named_after_its_format(trace: Trace) -> None:
    """The file is `session.vN.jsonl.zstd`, without the `.vN` in format 0."""
    format = given(trace, "session/opened")["format"]
    has(given(trace, "log/file"), name=f"session{f'.v{format}' if format else ''}.jsonl.zstd")


@area.contract(logged_turns, source=f"{JSONL}/src/index.ts")
def is_private_to_its_owner(trace: Trace) -> None:
    """The file has mode 0600."""
    has(given(trace, "log/file"), mode="0600")


@area.contract(killed_writer)
def flushed_turn_survives_sigkill(trace: Trace) -> None:
    """A turn that was flushed before SIGKILL is in the log, and loads as completed."""
    given(trace, "process/signalled", signal="SIGKILL")
    flushed = trace.before(given(trace, "flush/returned", session="subject"))
    given(flushed, "event:turn/end", session="subject", reason="completed")
    due, read = _events(flushed, EVENT, "subject"), given(trace, "cold/read")
    kept = _events(trace, STORED, "subject")[: len(due)]
    require(kept == due, "flushed events are missing from the log", *_last_stored(trace), read)
    require(read["turns"][:1] == ["completed"], "the turn does not load as completed", read)


@area.contract(killed_writer)
def announced_turn_may_be_lost_cleanly(trace: Trace) -> None:
    """A turn that was only announced may be lost to SIGKILL; what is left is a prefix that loads."""
    alive = trace.before(given(trace, "process/signalled", signal="SIGKILL"))
    given(alive, "event:turn/end", session="subject", turn=2)
    read, stored = given(trace, "cold/read"), _events(trace, STORED, "subject")
    is_prefix = stored == _events(alive, EVENT, "subject")[: len(stored)]
    require(is_prefix, "the log is not a prefix of what was announced", *_last_stored(trace), read)
    has(read, loaded=True)


@area.contract(torn_tail, source=f"{JSONL}/README.md")
def torn_tail_is_dropped(trace: Trace) -> None:
    """A log that ends inside a frame loads without it, and its turn is closed as `interrupted`."""
    given(trace, "log/torn", verdict="torn", openTurn=True)
    has(given(trace, "cold/read"), loaded=True, turns=["interrupted"])


@area.contract(logged_turns, killed_writer, torn_tail)
def resume_continues_the_seqs(trace: Trace) -> None:
    """A resume, also after a crash, keeps the stored events and numbers its own after them."""
    resumed = given(trace, "log/resumed")
    has(resumed, verdict="ok", keptAll=True)
    has(expect(trace, "event:turn/end", session="resumed"), reason="completed")
    announced, stored = (
        _events(trace.before(resumed), kind, "resumed") for kind in (EVENT, STORED)
    )
    is_dense = [seq for seq, _ in stored] == list(range(len(stored)))
    problem = "the new events do not follow the stored ones without a gap"
    require(is_dense and stored[-len(announced) :] == announced, problem, resumed)


@area.contract(killed_writer, source=f"{JSONL}/README.md")
def second_writer_is_refused(trace: Trace) -> None:
    """A session that one process holds cannot be resumed by another until the first is gone."""
    has(given(trace, "log/second-writer", holder="alive"), refused=True)
    has(given(trace, "log/second-writer", holder="dead"), refused=False)


@area.contract(older_logs)
def older_log_migrates_whole(trace: Trace) -> None:
    """Resuming a log of an older format writes a current one that has all of its messages."""
    for migrated in given_all(trace, "log/migrated"):
        require(not migrated["error"], "the host cannot resume it", migrated)
        has(migrated, isCurrent=True, verdict="ok", lost=0)
        expect(trace, "model/request", markers=[migrated["session"]])


@area.contract(older_logs)
def older_log_is_untouched(trace: Trace) -> None:
    """A migration leaves the older file as it was, byte for byte."""
    for migrated in given_all(trace, "log/migrated"):
        has(migrated, untouched=True)
