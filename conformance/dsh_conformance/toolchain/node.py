"""Node, from conda-forge or from a path."""

import re
import sys
from pathlib import Path

from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.toolchain import cache, condarc
from dsh_conformance.toolchain.cell import Node
from dsh_conformance.toolchain.tools import run_tool
from dsh_conformance.versions import known, order

_VERSION_PREFIX = re.compile(r"v?(\d+(?:\.\d+){0,2})", re.ASCII)
_BINARY = "bin/node"
_CHANNEL = "DSH_CONFORMANCE_CHANNEL"


def version_prefix(spec: str) -> str | None:
    found = _VERSION_PREFIX.fullmatch(spec)
    return found[1] if found else None


def from_conda(prefix: str) -> Node:
    version = _exact_version(prefix)
    final = cache.root() / "node" / version

    def build(draft: Path, workspace: Path) -> None:
        conda(f"install Node {version}", workspace, f"nodejs ={version}", draft, final)

    entry = cache.ensure("node", version, title=f"Node {version}", proof=_BINARY, build=build)
    return Node(version, "conda-forge", str(entry / _BINARY))


def from_path(spec: str) -> Node:
    binary = Path(spec).expanduser().absolute()
    if not binary.is_file():
        raise UsageError(
            f"--node {spec!r} is not a version such as 22.22, a path to a Node binary, or 'bundled'"
        )
    try:
        said = run_tool("ask for its version", binary, "--version", cwd=binary.parent).strip()
    except InstallError as error:
        raise UsageError(f"--node {spec!r} is not a working Node: {error}") from error
    if not re.fullmatch(r"v\d+\.\d+\.\d+[-.\w]*", said):
        raise UsageError(f"--node {spec!r} is not Node: its --version printed {said[:60]!r}")
    return Node(said[1:], "path", str(binary))


def _exact_version(prefix: str) -> str:
    """Pinned, else the newest in the cache, so that a warm run needs no network."""
    if prefix in known().nodes:
        return known().nodes[prefix]
    if prefix in known().nodes.values():
        return prefix
    cached = [e.name for e in cache.entries("node") if f"{e.name}.".startswith(f"{prefix}.")]
    if cached:
        return max(cached, key=order)
    with Throwaway() as downloads:
        purpose = f"look up Node {prefix} on conda-forge"
        if found := conda(purpose, downloads, f"nodejs ={prefix}").strip():
            return found
    mirrors = condarc.mirrors()
    place = f"conda-forge's mirror in {mirrors[0].origin}" if mirrors else "conda-forge"
    raise UsageError(
        f"{place} has no Node {prefix} for this machine; give --node the path of a Node binary"
    )


def conda(purpose: str, cwd: Path, *arguments: str | Path) -> str:
    """Through the first of the user's mirrors that works, and never around them."""
    argv = (sys.executable, "-P", Path(__file__).with_name("conda.py"), *arguments)
    mirrors = condarc.mirrors()
    if not mirrors:
        return run_tool(purpose, *argv, cwd=cwd, environment={_CHANNEL: None})
    for mirror in mirrors:
        try:
            return run_tool(purpose, *argv, cwd=cwd, environment={_CHANNEL: mirror.url})
        except InstallError as error:
            said = re.sub(r"(?<=://)[^/\s]*@|(?<=/)t/[^/\s]+/", "", str(error))
    raise InstallError(f"{said} (a mirror of conda-forge is set in {mirrors[0].origin})")
