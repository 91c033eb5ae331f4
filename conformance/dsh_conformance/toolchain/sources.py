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
    """The host's own packages, wherever Node finds them from one another; the nearest wins."""
    command, root = Path(dsh.package).resolve(), Path(dsh.tree)
    found = {str(manifest_of(command).get("name", "@deepseek-ai/dsh")): command}
    scopes = deque([*_scopes_seen_from(command, root), root / SCOPE])
    scopes.append(root / "node_modules/.pnpm" / SCOPE)
    while scopes:
        for manifest in sorted(scopes.popleft().glob("*/package.json")):
            if (name := f"@deepseek-ai/{manifest.parent.name}") not in found:
                package = manifest.parent
                if package.is_symlink():
                    package = package.resolve()
                    scopes.extend(_scopes_seen_from(package, root))
                else:
                    scopes.append(package / SCOPE)
                found[name] = package
    return dict(sorted(found.items()))


def _scopes_seen_from(package: Path, root: Path) -> list[Path]:
    """pnpm links a package's dependencies beside it, and npm lifts them further up."""
    above = (folder for folder in package.parents if folder.name == "node_modules")
    return [package / SCOPE, *(f.parent / SCOPE for f in above if f.is_relative_to(root))]


def resolve(name: str, importer: Path) -> Path | None:
    """The directory of a package, as Node finds it from that one."""
    start = importer.resolve()
    candidates = (folder / "node_modules" / name for folder in (start, *start.parents))
    return next((each for each in candidates if (each / "package.json").is_file()), None)


def places(dsh: Dsh) -> list[Path]:
    """What a host needs to read: its tree, and the project that its package is linked from."""
    package, root = Path(dsh.package).resolve(), Path(dsh.tree)
    projects = [folder for folder in package.parents if (folder / "node_modules").is_dir()]
    if package == root:
        needed = [root, *(project / "node_modules" for project in projects)]
    else:
        needed = [root] if package.is_relative_to(root) else [root, package, *projects]
    # `npm install` in the user's home makes that a project, which must stay closed all the same.
    return [each / "node_modules" if Path.home().is_relative_to(each) else each for each in needed]


def declared(dsh: Dsh, key: str) -> Any:
    """A field of the host's manifest. A source checkout keeps some in that of its workspace."""
    folders = [Path(dsh.package)]
    if "node_modules" not in Path(dsh.package).parts:
        folders.append(Path(dsh.tree))
    return next(filter(None, (manifest_of(folder).get(key) for folder in folders)), None)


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
