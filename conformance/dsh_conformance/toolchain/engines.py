"""Which Nodes a host accepts, by `engines.node` in its manifest."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from semantic_version import NpmSpec, Version

from dsh_conformance.errors import InstallError
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.toolchain import node, sources
from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.specs import BUNDLED
from dsh_conformance.versions import known, node_is_supported


def why_excluded(dsh: Dsh, node_version: str) -> str | None:
    wanted = _range_of(dsh)
    if wanted is None or wanted.match(Version.coerce(node_version).truncate()):
        return None
    return f"DSH {dsh.version} asks for Node {wanted} in its engines.node"


def one_node_for(hosts: Sequence[Dsh]) -> str:
    """The spec of a Node that all the hosts accept, or the usual one if there is none."""
    if _are_executables(hosts):
        return BUNDLED
    return next(_accepted_by_all(hosts), known().tool_node)


def default_nodes_for(hosts: Sequence[Dsh]) -> list[str]:
    """The default Nodes, and one more for each host that accepts none of them."""
    if _are_executables(hosts):
        return [BUNDLED]
    usual = known().default_nodes
    left_out = [
        host for host in hosts if all(why_excluded(host, known().nodes[each]) for each in usual)
    ]
    return list(dict.fromkeys([*usual, *(one_node_for([host]) for host in left_out)]))


def _are_executables(hosts: Sequence[Dsh]) -> bool:
    """Whoever names an executable wants it run, and not only the packages inside it."""
    return bool(hosts) and all(host.source == "executable" for host in hosts)


def _accepted_by_all(hosts: Sequence[Dsh]) -> Iterator[str]:
    """The pinned Nodes come first, since they need no network."""

    def fits(version: str) -> bool:
        return not any(why_excluded(host, version) for host in hosts)

    pinned = known().nodes
    names = [known().tool_node, *(name for name in pinned if node_is_supported(pinned[name]))]
    yield from (name for name in names if fits(pinned[name]))
    ranges = " ".join(str(_range_of(host) or "") for host in hosts)
    for major in sorted(set(re.findall(r"(?<![\d.])\d+", ranges)), key=int):
        if (newest := _newest_on_conda_forge(major)) and fits(newest):
            yield newest
    if all(host.executable_node and fits(host.executable_node) for host in hosts):
        yield BUNDLED


def _newest_on_conda_forge(major: str) -> str | None:
    with suppress(InstallError), Throwaway() as downloads:
        return node.conda(
            f"look up Node {major} on conda-forge", downloads, f"nodejs ={major}"
        ).strip()
    return None


def _range_of(dsh: Dsh) -> NpmSpec | None:
    engines = sources.declared(dsh, "engines")
    if isinstance(engines, dict) and isinstance(engines.get("node"), str):
        with suppress(ValueError):  # npm, too, does not hold a host to a range that it cannot read
            # npm allows a space after an operator, which the parser does not.
            return NpmSpec(re.sub(r"([<>=^~])\s+", r"\1", engines["node"].strip()))
    return None
