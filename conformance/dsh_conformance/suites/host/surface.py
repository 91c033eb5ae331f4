"""A host's surface: every name that a plugin can depend on, read from the host itself."""

from collections.abc import Iterable, Mapping

from dsh_conformance.engine.area import unusable
from dsh_conformance.engine.scenario import shared
from dsh_conformance.launch.host import Host
from dsh_conformance.model import ANSWER, Reasoning, Reply
from dsh_conformance.protocol import actions
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.host.shared_scenarios import read_file
from dsh_conformance.toolchain import sources, syntax

Surface = dict[str, dict[str, set[str]]]
"""Names by facet, then by owner; a facet that is one flat list has the owner ''."""


@shared(early=True)
def host_surface(host: Host) -> None:
    dsh = host.bed.cell.dsh

    def note(facet: str, names: Iterable[str], owner: str = "") -> None:
        host.note("surface/names", facet=facet, owner=owner, names=sorted(set(names)))

    host.call(actions.SurfaceWatch())
    session = host.open()
    session.turn(host.script.prompt(Reply(Reasoning(ANSWER), read_file(host, exists=True)), ANSWER))
    modules = sources.modules(dsh)
    needed = {name: modules.get(f"@deepseek-ai/dsh-{name}") for name in ("llm", "session")}
    urls = {name: path.resolve().as_uri() for name, path in needed.items() if path}
    host.call(actions.SurfaceRead(session=session.label, modules=urls))

    note("tools", (tool for ask in host.model.asks[-1:] for tool in ask.tools))
    note("events", syntax.dispatched_events(dsh))
    note("packages", {*sources.package_directories(dsh), *modules})
    for specifier, file in modules.items():
        note("exports", syntax.exports_of(file, modules), specifier)


def read(traces: Mapping[str, Trace]) -> Surface | None:
    trace = traces.get(host_surface.name)
    if trace is None or unusable(host_surface, trace):
        return None
    surface: Surface = {"wire": {"": {request["wire"] for request in trace.all("model/request")}}}
    for record in trace.all("surface/names"):
        names = record["names"]
        if record["facet"].endswith("-members"):  # without keys that only carry metadata
            names = [name for name in names if name.replace("$", "_").isidentifier()]
        surface.setdefault(record["facet"], {})[record["owner"]] = set(names)
    # What was seen to fire is dispatched, however its name is spelled in the source.
    surface["events"][""] |= set(surface.get("event-fields", ()))
    return surface
