"""What ``--dsh`` and ``--node`` accept. Parsing installs nothing, so a typo costs no download."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from dsh_conformance.console import tell
from dsh_conformance.errors import HarnessError, InstallError, UsageError
from dsh_conformance.toolchain import cache, local, node, npm, wheel
from dsh_conformance.toolchain.cell import Dsh, Node
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.toolchain.tools import NotListedError
from dsh_conformance.versions import Registry, canonical, known, order

BUNDLED: Final = "bundled"
LATEST = "latest"
# Any other needs its "npm:", so that a typo is told from a tag with no network.
BARE_TAGS = ("next", "alpha", "beta", "rc", "canary")
_TAG = re.compile(r"(?!v\d)[A-Za-z][\w.-]*", re.ASCII)


@dataclass(frozen=True)
class DshSpec:
    version: str
    """Or a dist-tag, or the name of a local build."""
    registry: Registry | None = None
    path: Path | None = None
    installer: local.Installer | None = field(default=None, compare=False)

    def install(self, settings: Settings | None = None) -> Dsh:
        if self.installer:
            return self.installer(settings or Settings())
        version = self.version
        if not canonical(version):
            version = _latest(self.registry) if version == LATEST else _tagged(version)
            tell(f"{self.version} is DSH {version}")
        try:
            return _install(version, self.registry)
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
    if dsh.is_local:
        return dsh.origin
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
    path = Path(spec).expanduser()
    if spec and not prefix and (path.is_dir() or path.is_file()):
        path = path.resolve()
        return DshSpec(path.name, path=path, installer=local.installer_for(path))
    if spec in BARE_TAGS or (prefix == "npm:" and _TAG.fullmatch(name)):
        return DshSpec(name, registries.get(prefix))
    looks_like_path = not prefix and re.search(r"[/\\]", spec)
    raise UsageError(
        f"--dsh {spec!r}: no such directory or file"
        if looks_like_path
        else f"--dsh {spec!r} is not a version such as {known().default_dsh[-1]}, npm:VERSION, "
        "pypi:VERSION, 'latest', 'next', 'alpha', npm:TAG, 'all' or a path"
    )


def _parse_node(spec: str) -> NodeSpec:
    if version := BUNDLED if spec == BUNDLED else node.version_prefix(spec):
        return NodeSpec(version)
    binary = node.from_path(spec)
    return NodeSpec(binary.version, binary)


def _install(version: str, chosen: Registry | None) -> Dsh:
    registry = chosen or _registry_of(version)
    lacks: list[str] = []
    try:
        if registry == "pypi":
            try:
                return wheel.install(version)
            except NotListedError as error:
                if chosen:
                    raise
                lacks.append(str(error))
                tell(f"{error}; trying npm")
        dsh = npm.install(version)
    except (NotListedError, npm.IncompleteError) as error:
        advice = _advice(version, "npm" if lacks else registry)
        if isinstance(error, npm.IncompleteError):
            advice += "; if your registry is a mirror, another may have the package"
        # A version that exists is no mistake of the user's.
        exists = isinstance(error, npm.IncompleteError) or known().dsh.get(version) == registry
        message = "; ".join([*lacks, str(error), advice])
        raise (InstallError if exists else UsageError)(message) from error
    except InstallError as error:
        if lacks:
            raise InstallError("; ".join([*lacks, str(error)])) from error
        raise
    if lacks:
        with suppress(OSError):
            _no_wheel_note(version).parent.mkdir(parents=True, exist_ok=True)
            _no_wheel_note(version).touch()
    return dsh


def _no_wheel_note(version: str) -> Path:
    """Tells a fallback from an install of ``npm:VERSION``, which must not displace the wheel."""
    return cache.scratch("no-wheel") / version


def _advice(version: str, failed: Registry) -> str:
    """Names only what a registry is known to have."""
    if failed == "pypi" and known().dsh.get(version) == "npm":
        return f"use npm:{version}"
    listed: dict[Registry, list[str]] = {"pypi": [], "npm": []}
    with suppress(InstallError):
        listed["pypi"] = wheel.releases()
    with suppress(InstallError):
        listed["npm"] = list(npm.releases())
    for registry, versions in listed.items():
        if registry != failed and version in versions:
            return f"use {registry}:{version}"
    others = sorted(filter(canonical, {*listed["pypi"], *listed["npm"]} - {version}), key=order)
    older = [other for other in others if order(other) < order(version)]
    if nearest := [*older[-2:], *others[len(older) :][:2]]:
        return f"the nearest versions on PyPI or npm are {', '.join(nearest)}"
    return "give --dsh a directory in which DSH is installed"


def _registry_of(version: str) -> Registry:
    """Where to look first. The network is asked only if the cache cannot say."""
    cached = {entry.name for entry in cache.entries("dsh")}
    if f"pypi-{version}" in cached:
        return "pypi"
    if f"npm-{version}" in cached and _no_wheel_note(version).exists():
        return "npm"
    if version in known().dsh:
        return known().dsh[version]
    if f"npm-{version}" in cached or not wheel.may_exist(version):
        return "npm"
    with suppress(InstallError):  # npm may be reachable where PyPI is not
        if version in wheel.releases():
            return "pypi"
    return "npm"


def _tagged(tag: str, listing: npm.Listing | None = None) -> str:
    tags = (listing or npm.listing()).tags()
    if tag not in tags:
        listed = ", ".join(f"npm:{name} ({version})" for name, version in tags.items())
        missing = f"npm has no DSH with the tag {tag!r}; it has {listed or 'no tags'}"
        raise (InstallError if tag == LATEST else UsageError)(missing)
    return tags[tag]


def _latest(registry: Registry | None) -> str:
    """What a user gets who names no version."""
    if registry == "npm":
        return _tagged(LATEST)
    # A registry that does not answer is an error: the other's choice may not be the latest.
    on_pypi = wheel.latest()
    if registry == "pypi":
        if on_pypi is None:
            raise InstallError("PyPI has no wheel of DSH for this machine; use latest")
        return on_pypi
    listing = npm.listing()
    tagged = _tagged(LATEST, listing)
    # PyPI has no tags. A release that npm has under another tag, or none, is not the default yet.
    if on_pypi is None or listing.has(on_pypi) or re.search("alpha|beta|dev", on_pypi):
        return tagged
    return max(tagged, on_pypi, key=order)
