"""Spawning a session from a plan."""

from typing import Any

from dsh_conformance.engine.assertions import (
    expect,
    forbid,
    given,
    has,
    in_order,
    require,
)
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.launch.host import Session
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.host.web import WebHost, on_web
from dsh_conformance.suites.observer.definition import area, observing

MODEL = "inherited-model"
TITLE = "A title"


def _spawn(web: WebHost, session: Session, case: str, **sabotage: str) -> Any:
    """``sabotage`` is by service and method, with ``__`` between them."""
    wanted = {name.replace("__", "."): fault for name, fault in sabotage.items()}
    web.host.call(actions.SubjectSabotage(wanted=wanted))
    answer = web.use(session, "observer_spawn", title=TITLE, plan=web.script.marker("plan"))
    if answer.get("code") == "HOST_TOO_OLD":
        raise NotApplicable("there is no developer/message before log format 4")
    spawned = answer.get("session")
    if spawned:
        web.host.call(actions.AgentIdle(id=spawned))
    stored = web.host.call(actions.SessionStored(spawned)) if spawned else None
    web.note(
        "observer/spawned",
        case=case,
        ok=answer["ok"],
        code=answer.get("code"),
        stored=bool(stored),
        marked=stored is not None and "failed" in stored["title"],
        paired=spawned in web.use(session, "observer_status"),
    )
    return stored


@on_web
def observer_spawns(web: WebHost) -> None:
    web.needs_controller()
    elsewhere = web.bed.home.workspace / "another project"
    elsewhere.mkdir(exist_ok=True)
    session = observing(web, cwd=str(elsewhere))
    session.hook("reroute", model=MODEL)
    session.turn(web.script.prompt())
    stored = _spawn(web, session, "plain")
    same_cwd = bool(stored) and stored["cwd"] == str(elsewhere)
    web.note("observer/inherited", cwd=same_cwd, model=web.model.asks[-1].model)


@on_web
def observer_lacks_something(web: WebHost) -> None:
    session = observing(web)
    _spawn(web, web.open("homeless", cwd=""), "no cwd")
    _spawn(web, session, "no service", sessionPersistence="hide")


@on_web
def observer_spawn_fails(web: WebHost) -> None:
    web.needs_controller()
    session = observing(web)
    _spawn(web, session, "unverified", sessionQuery__readSession="drop-last-event")
    _spawn(
        web,
        session,
        "undeletable",
        sessionController__prompt="throw",
        sessionPersistence__locate="throw",
    )


@area.contract(observer_spawns)
def spawned_session_runs_the_plan(trace: Trace) -> None:
    """A spawned session is read back cold, then started, and its model reads the plan."""
    spawned = given(trace, "observer/spawned")
    has(spawned, ok=True, stored=True, paired=True)
    in_order(
        expect(trace, "subject/call", member="sessionQuery.readSession"),
        expect(trace, "subject/call", member="sessionController.prompt"),
        expect(trace, "model/request", markers=["plan"]),
        expect(trace, "event:turn/end", turn=2, reason="completed"),
    )


@area.contract(observer_spawns)
def spawn_inherits_cwd_and_model(trace: Trace) -> None:
    """A spawned session has the directory and the model of the one that spawned it."""
    given(trace, "observer/spawned", ok=True)
    has(given(trace, "observer/inherited"), cwd=True, model=MODEL)


def _refused(trace: Trace, case: str, code: str) -> None:
    has(
        given(trace, "observer/spawned", case=case), ok=False, code=code, stored=False, paired=False
    )
    forbid(trace, "subject/call", "it reserved a session", member="sessions.prepare")


@area.contract(observer_lacks_something)
def refuses_without_a_cwd(trace: Trace) -> None:
    """With no absolute directory, a spawn is refused as CWD_REQUIRED and reserves nothing."""
    _refused(trace, "no cwd", "CWD_REQUIRED")


@area.contract(observer_lacks_something)
def refuses_without_a_service(trace: Trace) -> None:
    """With a service missing, a spawn is refused as SERVICE_UNAVAILABLE and reserves nothing."""
    _refused(trace, "no service", "SERVICE_UNAVAILABLE")


@area.contract(observer_spawn_fails)
def unverified_spawn_is_rolled_back(trace: Trace) -> None:
    """A session that reads back changed is deleted, left unpaired, and reported as failed."""
    has(given(trace, "observer/spawned", case="unverified"), ok=False, stored=False, paired=False)


@area.contract(observer_spawn_fails)
def what_cannot_be_deleted_is_marked(trace: Trace) -> None:
    """A session that cannot be started or deleted is titled as failed, and reported so."""
    outcome = given(trace, "observer/spawned", case="undeletable")
    has(outcome, ok=False, paired=False)
    require(outcome["marked"] or not outcome["stored"], "it looks like a usable session", outcome)
