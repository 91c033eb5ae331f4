"""Steering a session that is stuck, and having it harvested."""

from itertools import count

from dsh_conformance.engine.assertions import expect, forbid, given, has, require
from dsh_conformance.launch.host import Session
from dsh_conformance.model import ANSWER, Reply, ToolCall
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.shared_scenarios import read_file
from dsh_conformance.suites.host.web import WebHost, on_web
from dsh_conformance.suites.observer.definition import area, observing


class _Supervised:
    """A session that the observer is bound to, and turns that put it to the test."""

    def __init__(self, web: WebHost, resume: str | None = None) -> None:
        web.needs_controller()
        self._web = web
        self._numbers = count()
        observer = observing(web)
        self.session: Session = web.open("main", resume=resume)
        if resume is None:
            web.use(observer, "observer_bind", session=self.session.id)
        self.fails, self.works = (read_file(web.host, exists=exists) for exists in (False, True))

    def todo(self, status: str = "pending", text: str | None = None) -> ToolCall:
        item = {"content": text or f"task {next(self._numbers)}", "status": status}
        return ToolCall("todo_write", {"todos": [item]})

    def turn(self, case: str, *calls: ToolCall) -> None:
        self._web.note("observer/case", case=case)
        self.session.turn(self._web.script.prompt(Reply(*calls), ANSWER))
        self._web.host.call(actions.SubjectSettle())
        self.session.idle()

    def failures(self, case: str, *, after_successes: int = 0) -> None:
        """The list moves too, so that only the failures can be the cause of a steer."""
        self.turn(case, self.todo(), *[self.works] * after_successes, *[self.fails] * 3)

    def let_time_pass(self, case: str) -> None:
        self._web.note("observer/case", case=case)
        self._web.host.call(actions.SubjectExpireTimeouts())
        self._web.host.call(actions.SubjectSettle())


@on_web
def observer_sees_failures(web: WebHost) -> None:
    main = _Supervised(web)
    main.turn("interrupted", main.fails, main.fails, main.works, main.fails, main.fails, main.works)
    main.failures("three")
    main.failures("cooling down", after_successes=38)
    main.let_time_pass("")
    main.failures("cooled down")
    main.let_time_pass("")
    main.failures("too near")
    main.failures("far enough", after_successes=38)
    main.let_time_pass("")
    main.failures("over the cap", after_successes=38)


@on_web
def observer_sees_a_stall(web: WebHost) -> None:
    main = _Supervised(web)
    for case in ("written", *["rewritten"] * 4, "fifth rewrite"):
        main.turn(case, main.todo(text="the same task"))


@on_web
def observer_steer_is_refused(web: WebHost) -> None:
    main = _Supervised(web)
    web.host.call(actions.SubjectSabotage(wanted={"sessionController.prompt": "throw-on-steer"}))
    main.failures("three")


@on_web
def observer_restarts(web: WebHost) -> None:
    """First without the memory plugin, then with it."""
    main = _Supervised(web)
    main.turn("done without memory", main.todo("completed"))
    main.let_time_pass("idle without memory")
    main.session.flush()
    web.restart_with_memory()
    main = _Supervised(web, resume=main.session.id)
    main.failures("after the restart")
    main.let_time_pass("")
    web.reset()

    main = _Supervised(web)
    for case in ("done", "done again"):
        main.turn(case, main.todo("completed", "the one task"))
    for case in ("idle", "still idle"):
        main.let_time_pass(case)


def _during(trace: Trace, case: str) -> Trace:
    later = trace.after(given(trace, "observer/case", case=case))
    following = (r for r in later.all("observer/case") if r["case"] != case)
    return later.before(end) if (end := next(following, None)) else later


def _exactly(count: int, what: str, trace: Trace, case: str, found: list[Record]) -> None:
    marker = given(trace, "observer/case", case=case)
    require(
        len(found) == count,
        f"{len(found)} {what} in the case {case!r}, not {count}",
        marker,
        *found,
    )


def _steers(count: int, trace: Trace, case: str) -> None:
    sent = _during(trace, case).all("subject/call", member="sessionController.prompt", mode="steer")
    _exactly(count, "steers", trace, case, sent)


def _harvests(count: int, trace: Trace, case: str) -> None:
    asked = _during(trace, case).all("watch/tool-result", tool="mem_harvest", isError=False)
    _exactly(count, "harvests", trace, case, asked)


@area.contract(observer_sees_failures)
def three_failures_send_a_steer(trace: Trace) -> None:
    """Three failures of one tool in a row send one steer, which the session takes in."""
    given(_during(trace, "three"), "watch/tool-result", tool="read", isError=True)
    steers = [
        r
        for case in ("interrupted", "three")
        for r in _during(trace, case).all("subject/call", mode="steer")
    ]
    _exactly(1, "steers", trace, "three", steers)
    has(steers[0], to="main")
    expect(
        trace.after(steers[0]).before(given(trace, "observer/case", case="cooling down")),
        "event:user/message",
    )


@area.contract(observer_sees_failures)
def success_resets_the_count(trace: Trace) -> None:
    """Failures with a success between them send no steer."""
    given(_during(trace, "interrupted"), "watch/tool-result", tool="read", isError=False)
    _steers(0, trace, "interrupted")


@area.contract(observer_sees_failures)
def steers_are_limited(trace: Trace) -> None:
    """No steer is sent during the cooldown, too near the last in the log, or over the cap."""
    for case, steers in (
        ("cooling down", 0),
        ("cooled down", 1),
        ("too near", 0),
        ("far enough", 1),
        ("over the cap", 0),
    ):
        _steers(steers, trace, case)


@area.contract(observer_sees_a_stall)
def stalled_list_sends_a_steer(trace: Trace) -> None:
    """The fifth turn that leaves the todo list as it was sends one steer, and no earlier one does."""
    given(trace, "event:todo/write")
    for case, steers in (("written", 0), ("rewritten", 0), ("fifth rewrite", 1)):
        _steers(steers, trace, case)


@area.contract(observer_steer_is_refused)
def refused_steer_is_queued(trace: Trace) -> None:
    """If the host refuses a steer, the advice is queued and becomes the next turn."""
    later = trace.after(given(trace, "subject/call", mode="steer", refused=True))
    expect(later, "subject/call", mode="queue", to="main")
    expect(later, "event:turn/end", turn=2, reason="completed")


@area.contract(observer_sees_failures, observer_sees_a_stall)
def supervision_is_read_only(trace: Trace) -> None:
    """The observer never appends to a supervised session's log."""
    given(trace, "observer/case")
    forbid(trace, "subject/call", "it wrote to the log", member="Session.append")


@area.contract(observer_restarts)
def pairings_survive_a_restart(trace: Trace) -> None:
    """After a restart, a paired session is supervised again with no further call."""
    _steers(1, trace, "after the restart")


@area.contract(observer_restarts)
def harvests_once_on_completion(trace: Trace) -> None:
    """A finished todo list has the memory plugin harvest once, however often it is written."""
    _harvests(1, trace, "done")
    _harvests(0, trace, "done again")


@area.contract(observer_restarts)
def harvests_once_when_idle(trace: Trace) -> None:
    """A session at rest has the memory plugin harvest once."""
    _harvests(1, trace, "idle")
    _harvests(0, trace, "still idle")


@area.contract(observer_restarts)
def works_without_memory(trace: Trace) -> None:
    """Without the memory plugin no harvest is tried, and the turn completes."""
    has(expect(_during(trace, "done without memory"), "event:turn/end"), reason="completed")
    for case in ("done without memory", "idle without memory"):
        forbid(
            _during(trace, case),
            "watch/tool-result",
            "it called a missing tool",
            tool="mem_harvest",
        )
