"""A tape on its way through the store, and the stage at which a wrong one is stopped."""

import shutil
from collections.abc import Callable
from functools import partial
from uuid import uuid4

from dsh_conformance.engine.assertions import (
    expect,
    forbid,
    given,
    given_all,
    has,
    in_order,
    require,
)
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import shared
from dsh_conformance.launch.host import Host
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.forms import begin
from dsh_conformance.suites.host.stored_logs import (
    cold_read,
    count_differing,
    find_log,
    sessions_of,
)
from dsh_conformance.suites.host.tape import odd
from dsh_conformance.suites.host.tape.build import Tape
from dsh_conformance.suites.host.tape.definition import area


def _store(host: Host, tape: Tape, cwd: str) -> str | None:
    """The id of the session, if it passed every stage."""
    session_id = f"session-{uuid4()}"
    if not host.call(actions.StorageWriteTape(id=session_id, cwd=cwd, events=tape.events)):
        return None
    read = cold_read(host, session_id)
    host.note("tape/stage", stage="cold-read", accepted=not read.error, error=read.error)
    if read.error:
        if path := find_log(sessions_of(host), session_id):
            shutil.rmtree(path.parent)
        return None
    host.note(
        "tape/read",
        events=read.count,
        differing=count_differing(tape.events, read.events),
        developer=any(event["type"] == "developer/message" for event in read.events),
        sameCwd=read.cwd == cwd,
        live=host.call(actions.StorageIsLive(id=session_id)),
    )
    return session_id


def _new_tape(host: Host) -> Tape:
    tape = Tape(host.call(actions.StorageFormat()))
    host.note("tape/begun", format=tape.format)
    return tape


@shared()
def planned_tape(host: Host) -> None:
    tape = _new_tape(host)
    tape.plan(host.script.marker("plan"))
    # Not the host's own directory, which it could fall back to.
    cwd = host.home.workspace / "planned"
    cwd.mkdir(exist_ok=True)
    if session_id := _store(host, tape, str(cwd)):
        session = host.open(resume=session_id)
        host.note("tape/resumed", live=host.call(actions.StorageIsLive(id=session_id)))
        session.turn(host.script.prompt())


@shared()
def tape_with_relative_cwd(host: Host) -> None:
    tape = _new_tape(host)
    tape.plan()
    _store(host, tape, "relative/folder")
    for cwd in (".", "~/folder"):
        begin(host, f"cwd {cwd}")
        _store(host, tape, cwd)


def _store_each(host: Host, stories_of: Callable[[int], dict[str, odd.Story]]) -> None:
    """Its scenarios play early, since each cold read first lists every stored session."""
    format = _new_tape(host).format
    for number, (form, story) in enumerate(stories_of(format).items()):
        if number:
            begin(host, form)
        story(tape := Tape(format))
        _store(host, tape, str(host.home.workspace))


@shared(early=True)
def tape_with_stray_message(host: Host) -> None:
    _store_each(host, odd.stray_events)


@shared(early=True)
def tape_with_late_system_message(host: Host) -> None:
    _store_each(host, odd.late_system_messages)


@shared(early=True)
def tape_with_unknown_type(host: Host) -> None:
    _store_each(host, odd.unknown_events)


@shared(early=True)
def tape_with_ignorable_type(host: Host) -> None:
    _store_each(host, partial(odd.unknown_events, ignorable=True))


def _read_back(trace: Trace) -> Record:
    given(trace, "tape/stage")
    forbid(trace, "tape/stage", "the tape was refused", accepted=False)
    return expect(trace, "tape/read")


def _refusal(trace: Trace) -> Record:
    """Any stage may refuse the tape; the snapshot records which one did."""
    stages = given_all(trace, "tape/stage")
    refusals = [stage for stage in stages if not stage["accepted"]]
    require(refusals, "the tape passed every stage", *stages)
    return refusals[0]


def _refusal_of_events(trace: Trace) -> None:
    given(trace, "tape/stage", stage="create", accepted=True)
    _refusal(trace)


@area.contract(planned_tape)
def reads_back_unchanged(trace: Trace) -> None:
    """A cold read gives exactly the events of a tape that was written to the store."""
    has(_read_back(trace), differing=0)


@area.contract(planned_tape)
def goes_through_a_handle(trace: Trace) -> None:
    """A tape passes prepare, create, and the handle's append, flush and close."""
    if given(trace, "tape/begun")["format"] == 0:
        raise NotApplicable("sessionPersistence.create() returns no handle before log format 3")
    stages = ("prepare", "create", "append", "flush", "close")
    in_order(*(expect(trace, "tape/stage", stage=stage, accepted=True) for stage in stages))


@area.contract(planned_tape)
def carries_a_developer_message(trace: Trace) -> None:
    """A tape can hold a `developer/message` after its `system/message`."""
    if given(trace, "tape/begun")["format"] < 4:
        raise NotApplicable("there is no developer/message before log format 4")
    has(_read_back(trace), developer=True)


@area.contract(planned_tape, source="docs/subsystems/session.md")
def keeps_its_cwd(trace: Trace) -> None:
    """The stored session has the cwd that it was prepared with."""
    has(_read_back(trace), sameCwd=True)


@area.contract(planned_tape, source="docs/subsystems/session.md")
def stays_out_of_the_live_store(trace: Trace) -> None:
    """Writing and reading a tape announces no event and makes no live session."""
    read = _read_back(trace)
    given(trace, "tape/resumed", live=True)
    has(read, live=False)
    forbid(trace.before(read), "event:", "an event of the tape was announced")


@area.contract(planned_tape)
def can_be_resumed(trace: Trace) -> None:
    """A tape can be resumed, and goes on with the next turn."""
    has(expect(trace.after(_read_back(trace)), "event:turn/end"), turn=2, reason="completed")


@area.contract(planned_tape)
def plan_reaches_the_model(trace: Trace) -> None:
    """After a resume the model is shown the tape's plan, a `developer/message` where that exists."""
    has(given(trace.after(_read_back(trace)), "model/request"), markers=["plan"])


@area.contract(tape_with_relative_cwd, source="docs/subsystems/session.md")
def relative_cwd_is_refused(trace: Trace) -> None:
    """`sessions.prepare()` refuses a relative cwd, so nothing is stored."""
    has(_refusal(trace), stage="prepare")


@area.contract(tape_with_stray_message, source="packages/core/session/src/invariant.ts")
def message_outside_its_step_is_refused(trace: Trace) -> None:
    """A tape with a message, call or result outside its step is refused, at the cold read if not before."""
    _refusal_of_events(trace)


@area.contract(tape_with_late_system_message)
def wrong_first_surface_event_is_refused(trace: Trace) -> None:
    """A tape whose `system/message` is not its first message is refused."""
    _refusal_of_events(trace)


@area.contract(tape_with_unknown_type)
def unknown_event_type_is_refused(trace: Trace) -> None:
    """A tape with an event type that the host does not know is refused."""
    _refusal_of_events(trace)


@area.contract(tape_with_ignorable_type)
def ignorable_event_type_is_kept(trace: Trace) -> None:
    """An event of an unknown type that is marked `ignorable` is stored and read back."""
    has(_read_back(trace), differing=0)
