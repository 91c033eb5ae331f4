"""A tape on its way through the store, and the stage at which a wrong one is stopped."""

import shutil
from collections.abc import Callable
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
from dsh_conformance.engine.scenario import SharedScenario, shared
from dsh_conformance.launch.host import Host
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.stored_logs import (
    cold_read,
    count_differing,
    find_log,
    sessions_of,
)
from dsh_conformance.suites.host.tape.build import AUTHOR, ROUTE, Tape, text
from dsh_conformance.suites.host.tape.definition import area


def _plan(tape: Tape, words: str = "The plan.") -> None:
    """One closed turn that holds a plan, then the settings to inherit."""
    with tape.in_turn(), tape.in_step():
        tape.system()
        if tape.format >= 4:
            tape.developer(text(words))
        else:
            tape.show("user/message", tape.message("user", text(words), tape.source()))
        tape.title()
    tape.add("permission/preset", {"preset": "workspace-write"})
    tape.add("sandbox/mode", {"mode": "workspace-write"})
    tape.add("approval/policy", {"policy": "ask"})
    if tape.format:
        tape.add("model/selection", dict(ROUTE))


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
    _plan(tape, host.script.marker("plan"))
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
    _plan(tape)
    _store(host, tape, "relative/folder")


def _wrong_tape(spoil: Callable[[Tape], None]) -> SharedScenario:
    def play(host: Host) -> None:
        tape = _new_tape(host)
        spoil(tape)
        _store(host, tape, str(host.home.workspace))

    return SharedScenario(spoil.__name__.replace("_", "-"), play)


@_wrong_tape
def tape_with_stray_message(tape: Tape) -> None:
    _plan(tape)
    tape.answer()


@_wrong_tape
def tape_with_late_system_message(tape: Tape) -> None:
    if not tape.format:
        raise NotApplicable("log format 0 has no system/message")
    with tape.in_turn(), tape.in_step():
        tape.prompt()
        tape.system()


@_wrong_tape
def tape_with_unknown_type(tape: Tape) -> None:
    _plan(tape)
    tape.add(f"{AUTHOR}/note", {})


@_wrong_tape
def tape_with_ignorable_type(tape: Tape) -> None:
    _plan(tape)
    tape.add(f"{AUTHOR}/note", {}, ignorable=True)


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


@area.contract(planned_tape)
def keeps_its_cwd(trace: Trace) -> None:
    """The stored session has the cwd that it was prepared with."""
    has(_read_back(trace), sameCwd=True)


@area.contract(planned_tape)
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


@area.contract(tape_with_relative_cwd)
def relative_cwd_is_refused(trace: Trace) -> None:
    """`sessions.prepare()` refuses a relative cwd, so nothing is stored."""
    has(_refusal(trace), stage="prepare")


@area.contract(tape_with_stray_message)
def message_outside_its_step_is_refused(trace: Trace) -> None:
    """A tape with a message outside its step is refused, at the cold read if not before."""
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
