from dsh_conformance.engine.assertions import (
    expect,
    forbid,
    given,
    given_all,
    has,
    in_order,
    require,
)
from dsh_conformance.engine.scenario import shared
from dsh_conformance.launch.host import Host
from dsh_conformance.model import ANSWER, Gate, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.host.forms import AreaOfForms, begin, form_of
from dsh_conformance.suites.host.web import WebHost, on_web

WEB_BUNDLE = "packages/bundle/web-app/cordis.patch.yml"

area = AreaOfForms(
    "steer",
    "Prompting a session from a plugin in the `web` profile, and the services of each profile.",
    snapshot_kinds=("service/", "controller/", "event:turn/", "event:step/"),
    source="docs/subsystems/core.md",
)

CORE = ("agents", "llm", "sessions", "sessionPersistence", "sessionQuery", "systemPrompt", "tools")
WEB_ONLY = ("sessionController", "workspaceRegistry")


def _compare_services(host: Host) -> None:
    for name in (*CORE, *WEB_ONLY):
        host.call(actions.ServiceCompare(name=name))


@shared(live=True)
def headless_services(host: Host) -> None:
    _compare_services(host)


@on_web
def web_services(web: WebHost) -> None:
    _compare_services(web.host)


def _prompt_mid_stream(web: WebHost, mode: str) -> None:
    web.needs_controller()
    session = web.open("subject")
    for form in (None, "later turn"):
        if form:
            begin(web.host, form, session.label)
        gate, text = Gate(), web.script.marker(form or "prompted")
        session.send(web.script.prompt(Reply(ANSWER, gate)))
        web.host.reach(gate)
        web.host.call(actions.ControllerPrompt(id=session.id, mode=mode, text=text))
        web.host.release(gate)
        session.idle()


@on_web
def steer_mid_stream(web: WebHost) -> None:
    _prompt_mid_stream(web, "steer")


@on_web
def queue_mid_stream(web: WebHost) -> None:
    _prompt_mid_stream(web, "queue")


@on_web
def prompt_cold_session(web: WebHost) -> None:
    web.needs_controller()
    session = web.open("subject")
    session.turn(f"{web.script.prompt()} {web.script.marker('earlier')}")
    session.flush()
    web.host.reset()
    web.host.call(
        actions.ControllerPrompt(id=session.id, mode="queue", text=web.script.marker("prompted"))
    )
    web.host.call(actions.AgentIdle(id=session.id))


def _prompted_request(trace: Trace, later: Trace) -> Record:
    request = expect(later, "model/request")
    require((form_of(trace) or "prompted") in request["markers"], "the request lacks it", request)
    return request


@area.contract(web_services, source=WEB_BUNDLE)
def web_opens_a_session(trace: Trace) -> None:
    """In `web`, a session can be opened with the default agent preset."""
    given(trace, "service/compared")
    forbid(trace, "web/unopened", "it cannot, so nothing that needs one was judged")


@area.contract(steer_mid_stream)
def steer_enters_the_running_turn(trace: Trace) -> None:
    """A `steer` sent mid-stream becomes the next step of the running turn."""
    later = trace.after(given(trace, "controller/prompt", mode="steer"))
    turn = given(trace, "event:turn/start")["turn"]
    forbid(later, "event:turn/start", "it began a turn of its own")
    in_order(
        expect(later, "event:step/start", turn=turn, step=2),
        _prompted_request(trace, later),
        expect(later, "event:turn/end", turn=turn, reason="completed"),
    )


@area.contract(queue_mid_stream)
def queue_enters_the_next_turn(trace: Trace) -> None:
    """A `queue` sent mid-stream waits, and becomes the next turn."""
    later = trace.after(given(trace, "controller/prompt", mode="queue"))
    turn = given(trace, "event:turn/start")["turn"]
    in_order(
        expect(later, "event:turn/end", turn=turn, reason="completed"),
        expect(later, "event:turn/start", turn=turn + 1),
        _prompted_request(trace, later),
    )


@area.contract(prompt_cold_session, source="packages/host/apiproxy/README.md")
def prompt_wakes_a_cold_session(trace: Trace) -> None:
    """A prompt to a session that is only on disk resumes it, history and all."""
    later = trace.after(given(trace, "controller/prompt", live=False))
    request = expect(later, "model/request")
    require(
        {"earlier", "prompted"} <= set(request["markers"]), "the model lacks one of them", request
    )
    has(expect(later, "event:turn/end"), turn=2, reason="completed")


@area.contract(headless_services, web_services, source="packages/bundle/base/cordis.patch.yml")
def both_profiles_have_the_core_services(trace: Trace) -> None:
    """`headless` and `web` both have the services for agents, models, sessions and tools."""
    for name in CORE:
        has(given(trace, "service/compared", service=name), got=True)


@area.contract(headless_services, source=WEB_BUNDLE)
def headless_lacks_the_web_services(trace: Trace) -> None:
    """`headless` has neither `sessionController` nor `workspaceRegistry`."""
    for name in WEB_ONLY:
        has(given(trace, "service/compared", service=name), got=False)


@area.contract(web_services, source=WEB_BUNDLE)
def web_has_its_own_services(trace: Trace) -> None:
    """`web` has `sessionController` and `workspaceRegistry`."""
    for name in WEB_ONLY:
        has(given(trace, "service/compared", service=name), got=True)


@area.contract(headless_services, web_services, source="docs/cordis-tutorial/03-services.md")
def get_and_inject_agree(trace: Trace) -> None:
    """`ctx.get(name)` and an injected `ctx[name]` find the same services, with the same members."""
    for compared in given_all(trace, "service/compared"):
        require(compared["got"] == compared["injected"], "only one of them finds it", compared)
        has(compared, same=True)
