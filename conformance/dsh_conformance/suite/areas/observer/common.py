from typing import TYPE_CHECKING

from dsh_conformance.suite.contract import Area
from dsh_conformance.suite.web import Web

if TYPE_CHECKING:
    from dsh_conformance.launch.host import Session

area = Area(
    "observer",
    "[The reference observer](../fixtures/reference-observer/README.md), in the `web` profile.",
    snapshot_kinds=("observer/", "subject/call"),
)

_SPIED = (
    "Session.append",
    "sessions.prepare",
    "sessionController.prompt",
    "sessionPersistence.locate",
    "sessionQuery.readSession",
)


def observing(web: Web, **options: object) -> "Session":
    """A session to use the observer's tools from. Its calls of the host are recorded from now on."""
    session = web.open("observer", **options)
    web.host.call("subject.spy", session=session.label, members=_SPIED)
    return session
