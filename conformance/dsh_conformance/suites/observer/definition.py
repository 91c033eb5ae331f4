from dsh_conformance.engine.area import Area
from dsh_conformance.launch.host import Session
from dsh_conformance.protocol import actions
from dsh_conformance.suites.host.web import WebHost

area = Area(
    "observer",
    "[The reference observer](../fixtures/reference-observer/README.md), in the `web` profile.",
    snapshot_kinds=("observer/", "subject/call"),
    about="reference-plugin",
)

_SPIED = (
    "Session.append",
    "sessions.prepare",
    "sessionController.prompt",
    "sessionPersistence.locate",
    "sessionQuery.readSession",
)


def observing(web: WebHost, **options: str) -> Session:
    """A session to use the observer's tools from. Its calls of the host are recorded from now on."""
    session = web.open("observer", **options)
    web.host.call(actions.SubjectSpy(session=session.label, members=list(_SPIED)))
    return session
