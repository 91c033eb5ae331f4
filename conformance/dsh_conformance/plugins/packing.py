"""Turns a directory, a tarball, an npm spec or a git URL into the tarball that users would get."""

import os
import re
from contextlib import suppress
from pathlib import Path

from semantic_version import Version

from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.plugins import git
from dsh_conformance.plugins.building import Source
from dsh_conformance.plugins.packer import tarball_in
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.plugins.reading import read_tarball
from dsh_conformance.toolchain import npm
from dsh_conformance.toolchain.settings import Settings

_DEFAULTS = Settings()


def local_path(spec: str, base: Path = Path()) -> Path | None:
    """Where the spec is meant as a path, whether or not that exists."""
    # Unlike pathlib, os.path takes an unknown user or an overlong name without an error.
    path = base / os.path.expanduser(re.sub(r"^(file|link):(//)?", "", spec))  # noqa: PTH111
    looks_like_one = re.match(r"[./~]|file:|link:|[^:]*\.(tgz|tar\.gz)$", spec)
    return path.absolute() if spec and (looks_like_one or os.path.lexists(path)) else None


def pack(spec: str, workspace: Path, settings: Settings = _DEFAULTS) -> Plugin:
    """The tarball is made in ``workspace``; the plugin's own directory is never written to."""
    workspace.mkdir(parents=True)
    path = local_path(spec)
    if not spec.strip() or spec.startswith("-") or (path and not path.exists()):
        raise UsageError(f"{spec!r} is not a directory, a tarball, an npm spec or a git URL")
    if path and path.is_dir():
        return Source(path.resolve(), workspace, settings).as_published()
    if path:
        return read_tarball(path)
    if repository := git.parse(spec):
        return _cloned(repository.check_out(workspace / "clone"), spec, workspace, settings)
    arguments = ("pack", spec, "--force", "--pack-destination", workspace)
    try:
        npm.run_npm("pack the plugin", workspace, *arguments, settings=npm.NO_SCRIPTS)
    except InstallError as error:
        if re.search(r"\b(E404|ETARGET|EINVALID\w*|EUNSUPPORTEDPROTOCOL)\b", str(error)):
            raise UsageError(f"there is no plugin {spec!r}: {error}") from error
        raise
    return read_tarball(tarball_in(workspace))


def later_version(installed: Plugin, workspace: Path, settings: Settings) -> Plugin | None:
    """The registry's latest, if that is later than the installed one."""
    latest = pack(f"{installed.name}@latest", workspace, settings)
    with suppress(ValueError):
        if Version(latest.version) > Version(installed.version):
            return latest
    return None


def _cloned(directory: Path, spec: str, workspace: Path, settings: Settings) -> Plugin:
    if not (directory / "package.json").is_file():
        raise UsageError(f"{spec} has no package.json; `#path:DIR` names a folder in a repository")
    return Source(directory, workspace, settings).as_cloned()
