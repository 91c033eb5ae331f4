"""What a host's own files say: its packages, and the modules that a plugin can import."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from dsh_conformance.toolchain.cell import Dsh

SCOPE = "node_modules/@deepseek-ai"


def package_directories(dsh: Dsh) -> dict[str, Path]:
    """The host's own packages, wherever npm, pnpm or the wheel put them; the nearest wins."""
    command = Path(dsh.tree, SCOPE, "dsh").resolve()
    scopes = deque([command / SCOPE, Path(dsh.tree, SCOPE)])
    if command.parent.match(SCOPE):  # pnpm links a package's dependencies beside it
        scopes.insert(1, command.parent)
    scopes.append(Path(dsh.tree, "node_modules/.pnpm", SCOPE))
    found: dict[str, Path] = {}
    while scopes:
        for manifest in sorted(scopes.popleft().glob("*/package.json")):
            if (package := manifest.parent).name not in found:
                found[package.name] = package
                scopes.append(package / SCOPE)
    return {f"@deepseek-ai/{name}": found[name] for name in sorted(found)}


def places(dsh: Dsh) -> list[Path]:
    """What a host needs to read: its tree, and the project that its package is linked from."""
    entry = Path(dsh.entry).resolve()
    if entry.is_relative_to(dsh.tree):
        return [Path(dsh.tree)]
    projects = [folder for folder in entry.parents if (folder / "node_modules").is_dir()]
    return [Path(dsh.tree), entry.parent.parent, *projects]


def manifest_of(directory: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        text = (directory / "package.json").read_text(encoding="utf-8-sig")
        return msgspec.json.decode(text, type=dict[str, Any])
    return {}


def package_versions(dsh: Dsh) -> dict[str, str]:
    packages = package_directories(dsh).items()
    return {name: str(manifest_of(path).get("version", "unreadable")) for name, path in packages}


def modules(dsh: Dsh) -> dict[str, Path]:
    """Each specifier that a plugin can import, with its file. Browser bundles are left out."""
    return {
        name + subpath.removeprefix("."): file
        for name, directory in package_directories(dsh).items()
        for subpath, target in entry_points(manifest_of(directory))
        if subpath != "./client"
        and (file := directory / target).suffix in (".js", ".mjs")
        and file.is_file()
    }


def entry_points(manifest: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each subpath of a package, with the file that importing it loads."""
    exported = manifest.get("exports") or manifest.get("main") or "index.js"
    if not isinstance(exported, dict) or not all(key.startswith(".") for key in exported):
        exported = {".": exported}
    for subpath, target in exported.items():
        while isinstance(target, dict):
            target = next((target[c] for c in target if c in ("node", "import", "default")), None)
        if isinstance(target, str):
            yield subpath, target
