"""What the web UI promises to client plugins."""

from dsh_conformance.engine.area import Area
from dsh_conformance.engine.assertions import expect, forbid, given, has, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import own
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.page_canary import NAME, add_page_canary
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.model import ANSWER
from dsh_conformance.protocol.trace import Record, Trace

area = Area(
    "browser",
    "What the web UI promises to client plugins. It runs with `--browser`, or when it is selected.",
    snapshot_kinds=(),
    source="packages/client/modules/README.md",
    is_optional=True,
)
_SLOTS = "packages/client/ui-slots/README.md"
_CONNECTION = "packages/client/connection/README.md"


@own(slow=True)
def page_without_plugins(bed: Testbed) -> None:
    harness = Harness(bed, "web")
    page = harness.new_page()
    if page.open():
        for when in ("sent", "reloaded"):
            ended = page.send(harness.script.prompt()) if when == "sent" else page.open()
            harness.note("page/turn", when=when, ended=ended, shown=ended and page.shows(ANSWER))
    harness.kill()


@own(slow=True)
def page_with_a_client(bed: Testbed) -> None:
    harness = Harness(bed, "web")
    add_page_canary(harness)
    page = harness.new_page()
    if page.open():
        for shown in page.ask("shownEntries"):
            harness.note("page/entry-shown", slot=shown["slot"], entry=shown["entry"])
    harness.kill()


def _started(trace: Trace) -> Trace:
    if not given(trace, "page/opened")["started"]:
        raise NotApplicable("the app did not start")
    return trace


def _fact(trace: Trace, name: str) -> Record:
    return expect(_started(trace), "page/fact", name=name)


@area.contract(page_without_plugins)
def app_starts(trace: Trace) -> None:
    """With no plugin, the web UI starts."""
    opened = given(trace, "page/opened")
    require(opened["started"], f"the app did not start: {opened['error']}", opened)


@area.contract(page_without_plugins)
def app_throws_nothing(trace: Trace) -> None:
    """With no plugin, the page has no uncaught error and no entry that crashes."""
    forbid(_started(trace), "page/error", "the page threw")
    forbid(trace, "page/entry-crashed", "an entry of the host's crashed")


@area.contract(page_without_plugins)
def turn_works(trace: Trace) -> None:
    """A prompt that is typed into the composer starts a turn, whose answer shows."""
    has(given(_started(trace), "page/turn", when="sent"), ended=True, shown=True)


@area.contract(page_without_plugins)
def answer_survives_a_reload(trace: Trace) -> None:
    """After a reload the page shows the same session."""
    if not given(_started(trace), "page/turn", when="sent")["shown"]:
        raise NotApplicable("the answer never showed")
    has(given(trace, "page/turn", when="reloaded"), shown=True)


@area.contract(page_with_a_client)
def client_becomes_active(trace: Trace) -> None:
    """A package with `dsh.client` and a row is served to the page, and applied there."""
    has(given(trace, "page/client"), listed=True, registered=True)
    expect(trace, "page/fiber", module=NAME, child=False, state="active")


@area.contract(page_with_a_client)
def modules_can_be_required(trace: Trace) -> None:
    """A client can require the page's own modules, and another client plugin."""
    button = _fact(trace, "table-module")
    require(button["value"] in ("function", "object"), "ui-primitives gives no Button", button)
    has(_fact(trace, "plugin-module"), value="function")


@area.contract(page_with_a_client)
def unknown_module_throws(trace: Trace) -> None:
    """Requiring a module that the page lacks throws, so that a client can fall back."""
    has(_fact(trace, "unknown-module"), value="threw")


@area.contract(page_with_a_client, source=_SLOTS)
def each_kind_of_slot_renders(trace: Trace) -> None:
    """An entry shows in a single, a list, a keyed and a chain slot."""
    for kind in ("single", "list", "keyed", "chain"):
        expect(_started(trace), "page/entry-shown", slot=f"canary.{kind}")


@area.contract(page_with_a_client, source=_SLOTS)
def crash_stays_inside_its_entry(trace: Trace) -> None:
    """An entry that throws is reported to `onEntryError`, and its neighbour still shows."""
    expect(_started(trace), "page/entry-crashed", entry="crashing")
    expect(trace, "page/entry-shown", slot="canary.list", entry="list")


@area.contract(page_with_a_client, source="packages/client/locale/README.md")
def locale_gives_the_texts(trace: Trace) -> None:
    """An entry with the option `locale` gets a `t` that gives the registered texts."""
    has(_fact(trace, "locale"), value="translated")


@area.contract(page_with_a_client, source="packages/host/webserver/README.md")
def route_is_reached(trace: Trace) -> None:
    """A client's `fetch` reaches a route from `webServer.register`."""
    has(_fact(trace, "route"), value="reached")


@area.contract(page_with_a_client, source=_CONNECTION)
def fetch_route_is_reached(trace: Trace) -> None:
    """A client's `fetch` reaches a route from `connection.fetch.register`."""
    has(_fact(trace, "fetch-route"), value="reached")


@area.contract(page_with_a_client, source=_CONNECTION)
def rpc_channel_is_reached(trace: Trace) -> None:
    """A client's `connection.rpc.call` reaches a channel from `connection.rpc.handle`."""
    has(_fact(trace, "rpc"), value="reached")
