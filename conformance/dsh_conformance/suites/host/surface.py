"""A host's surface: every name that a plugin can depend on, read from the host itself."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from dsh_conformance.engine.area import unusable
from dsh_conformance.engine.scenario import shared
from dsh_conformance.launch.host import Host
from dsh_conformance.model import ANSWER, Reasoning, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.host.shared_scenarios import read_file
from dsh_conformance.suites.host.web import WebHost, on_web
from dsh_conformance.toolchain import sources
from dsh_conformance.toolchain.syntax import HostCode

Surface = dict[str, dict[str, set[str]]]
"""Names by facet, then by owner; a facet that is one flat list has the owner ''."""

PROFILES = {"headless": "", "web": "web/"}
"""Each with the prefix of the facets that were read in it."""

_LEFT_OUT = re.compile(r"^observer_|^reference-observer$|^@.*-(linux|darwin|win32)-(x64|arm64)")
"""Our own plugin in `web`, and the packages that differ from one platform to the next."""


def _note(host: Host, facet: str, names: Iterable[str], owner: str = "") -> None:
    host.note("surface/names", facet=facet, owner=owner, names=sorted(set(names)))


def _offered(host: Host) -> Iterable[str]:
    """A request that the host makes beside the turn, as for a title, has no tools."""
    return next((ask.tools for ask in reversed(host.model.asks) if ask.tools), ())


@shared(early=True)
def host_surface(host: Host) -> None:
    dsh = host.bed.cell.dsh
    host.call(actions.SurfaceWatch())
    session = host.open()
    session.turn(host.script.prompt(Reply(Reasoning(ANSWER), read_file(host, exists=True)), ANSWER))
    modules = sources.modules(dsh)
    needed = {name: modules.get(f"@deepseek-ai/dsh-{name}") for name in ("llm", "session")}
    urls = {name: path.resolve().as_uri() for name, path in needed.items() if path}
    host.call(actions.SurfaceRead(session=session.label, modules=urls))
    host.call(actions.SurfaceReadProfile())

    code = HostCode(modules, Path(dsh.entry))
    _note(host, "tools", _offered(host))
    _note(host, "events", code.events())
    _note(host, "packages", {*sources.package_directories(dsh), *modules})
    for specifier in modules:
        _note(host, "exports", code.exports(specifier), specifier)
    for owner, names in code.public_members().items():
        _note(host, "public-members", names, owner)
    _note_the_page(host)


def _note_the_page(host: Host) -> None:
    from dsh_conformance.toolchain.client_code import ClientCode  # the parser is slow to import

    page = ClientCode(host.bed.cell.dsh)
    lists = {
        "client-modules": page.exports,
        "client-services": page.services,
        "client-slots": page.slots,
    }
    for facet, names in lists.items():
        if names:  # none at all means that they could not be read
            _note(host, facet, names)
    for facet, owners in (("client-exports", page.exports), ("client-slot-kinds", page.slots)):
        for owner in (each for each in owners if owners[each]):
            _note(host, facet, owners[owner], owner)


def web_profile(web: WebHost) -> None:
    """Its tools come with a session's preset, so they are unknown where none can be opened."""
    if web.can_open:
        web.open("subject").turn(web.script.prompt())
        if tools := _offered(web.host):
            _note(web.host, "tools", tools)
    web.host.call(actions.SurfaceReadProfile())


web_surface = replace(on_web(web_profile), early=True)
SCENARIOS = [host_surface, web_surface]


def read(traces: Mapping[str, Trace]) -> Surface | None:
    """None if `headless` could not be read. If only `web` could not, its facets are missing."""
    trace = traces.get(host_surface.name)
    if trace is None or unusable(host_surface, trace):
        return None
    surface = _names_in(trace)
    surface["wire"] = {"": {request["wire"] for request in trace.all("model/request")}}
    # What was seen to fire is dispatched, however its name is spelled in the source.
    surface["events"][""] |= set(surface.get("event-fields", ()))
    if (web := traces.get(web_surface.name)) and not unusable(web_surface, web):
        surface |= {PROFILES["web"] + facet: names for facet, names in _names_in(web).items()}
    return surface


def _names_in(trace: Trace) -> Surface:
    surface: Surface = {}
    for record in trace.all("surface/names"):
        names = [name for name in record["names"] if not _LEFT_OUT.search(name)]
        if record["facet"].endswith("-members"):  # without keys that only carry metadata
            names = [name for name in names if name.replace("$", "_").isidentifier()]
        surface.setdefault(record["facet"], {})[record["owner"]] = set(names)
    return surface
