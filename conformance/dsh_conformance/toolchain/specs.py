"""What ``--dsh`` and ``--node`` accept. Parsing installs nothing, so a typo costs no download."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from dsh_conformance.errors import HarnessError, InstallError, UsageError
from dsh_conformance.toolchain import cache, node, npm, tree, wheel
from dsh_conformance.toolchain.cell import Dsh, Node
from dsh_conformance.versions import Registry, canonical, known, order

BUNDLED: Final = "bundled"
LATEST = "latest"


@dataclass(frozen=True)
class DshSpec:
    version: str
    registry: Registry | None = None
    directory: Dsh | None = None

    def install(self) -> Dsh:
        if self.directory:
            return self.directory
        version = _latest(self.registry) if self.version == LATEST else self.version
        registry = self.registry or _registry_of(version)
        try:
            return wheel.install(version) if registry == "pypi" else npm.install(version)
        except (HarnessError, OSError):
            cache.rule_out_damage()
            raise


@dataclass(frozen=True)
class NodeSpec:
    version: str
    binary: Node | None = None

    def install(self, dsh: Dsh | None = None) -> Node:
        if self.version != BUNDLED:
            return self.binary or node.from_conda(self.version)
        if dsh is None or dsh.executable is None or dsh.executable_node is None:
            raise UsageError("--node bundled needs a DSH that comes from a wheel")
        return Node(dsh.executable_node, BUNDLED, dsh.executable)


def parse_dsh(specs: Sequence[str]) -> list[DshSpec]:
    groups = (known().dsh if spec == "all" else [spec] for spec in specs or known().default_dsh)
    return list(dict.fromkeys(_parse_dsh(spec) for group in groups for spec in group))


def parse_nodes(specs: Sequence[str]) -> list[NodeSpec]:
    return list(dict.fromkeys(map(_parse_node, specs or known().default_nodes)))


def dsh_spec_of(dsh: Dsh) -> str:
    """A spec that gives exactly this DSH again."""
    if dsh.source == "directory":
        return dsh.tree
    is_default_source = known().dsh.get(dsh.version) == dsh.source
    return dsh.version if is_default_source else f"{dsh.source}:{dsh.version}"


def node_spec_of(chosen: Node) -> str:
    return {"bundled": BUNDLED, "path": chosen.binary}.get(chosen.source, chosen.version)


def _parse_dsh(spec: str) -> DshSpec:
    registries: dict[str, Registry] = {"npm:": "npm", "pypi:": "pypi"}
    prefix = next((name for name in registries if spec.startswith(name)), "")
    name = spec.removeprefix(prefix)
    if version := LATEST if name == LATEST else canonical(name):
        return DshSpec(version, registries.get(prefix))
    if spec and not prefix and Path(spec).expanduser().is_dir():
        dsh = tree.read(Path(spec).expanduser().resolve(), "directory")
        return DshSpec(dsh.version, directory=dsh)
    looks_like_path = not prefix and re.search(r"[/\\]", spec)
    raise UsageError(
        f"--dsh {spec!r}: no such directory"
        if looks_like_path
        else f"--dsh {spec!r} is not a version such as {known().default_dsh[-1]}, npm:VERSION, "
        "pypi:VERSION, 'latest', 'all' or a directory"
    )


def _parse_node(spec: str) -> NodeSpec:
    if version := BUNDLED if spec == BUNDLED else node.version_prefix(spec):
        return NodeSpec(version)
    binary = node.from_path(spec)
    return NodeSpec(binary.version, binary)


def _registry_of(version: str) -> Registry:
    """The wheel if there is one, else npm; the network is asked only if the cache cannot say."""
    cached = {entry.name for entry in cache.entries("dsh")}
    if f"pypi-{version}" in cached:
        return "pypi"
    if version in known().dsh:
        return known().dsh[version]
    if f"npm-{version}" in cached or not wheel.may_exist(version):
        return "npm"
    with suppress(InstallError):  # pip fails alike where no wheel fits this machine
        if version in wheel.releases():
            return "pypi"
    return "npm"


def _latest(registry: Registry | None) -> str:
    # A registry that does not answer is an error: the other's newest may not be the latest.
    versions: list[str] = [
        *(wheel.releases() if registry != "npm" else ()),
        *(npm.releases() if registry != "pypi" else ()),
    ]
    if not versions:
        raise InstallError("no release of DSH is listed")
    return max(versions, key=order)
