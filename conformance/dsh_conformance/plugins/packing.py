"""Turns a directory, a tarball, an npm spec or a git URL into the tarball that users would get."""

import re
from pathlib import Path

import msgspec

from dsh_conformance.console import tell
from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.plugins import git, project
from dsh_conformance.plugins.buildcopy import BuildCopy, Packages
from dsh_conformance.plugins.packer import Packer, tarball_in
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.plugins.reading import PackageJson, parse_manifest, read_tarball
from dsh_conformance.redaction import printable
from dsh_conformance.system.confinement import Unconfined
from dsh_conformance.toolchain import npm, sources
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.userfiles import read_text

_DEFAULTS = Settings()


def local_path(spec: str) -> Path | None:
    """Where the spec is meant as a path, whether or not that exists."""
    path = Path(re.sub(r"^(file|link):(//)?", "", spec)).expanduser()
    looks_like_one = re.match(r"[./~]|file:|link:|[^:]*\.(tgz|tar\.gz)$", spec)
    return path.absolute() if spec and (looks_like_one or path.exists()) else None


def pack(spec: str, workspace: Path, settings: Settings = _DEFAULTS) -> Plugin:
    """The tarball is made in ``workspace``; the plugin's own directory is never written to."""
    workspace.mkdir(parents=True)
    path = local_path(spec)
    if not spec.strip() or spec.startswith("-") or (path and not path.exists()):
        raise UsageError(f"{spec!r} is not a directory, a tarball, an npm spec or a git URL")
    if path and path.is_dir():
        return _own_directory(path.resolve(), workspace, settings)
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


def _own_directory(directory: Path, workspace: Path, settings: Settings) -> Plugin:
    builds = _manifest_in(directory).builds_when_packed
    project.require_few_files(directory)
    root, with_pnpm = project.root_of(directory), project.needs_pnpm(directory)
    packer = Packer(workspace / "first", settings, with_pnpm=with_pnpm)
    if not builds:
        return read_tarball(packer.pack(directory, [root], scripts=False), directory)
    tell(f"Building {directory.name} in a copy ...")
    # Only the confinement keeps a build from writing through a link.
    packages = Packages.COPIED if isinstance(packer.confinement, Unconfined) else Packages.LINKED
    try:
        return _build(packer, BuildCopy(directory, workspace / "first/copy", packages), workspace)
    except InstallError as error:
        installs = packer.wanted_the_registry
        if not installs and packer.lacked_a_program and _has_its_entry(directory):
            tell("Its build cannot run here, so its files are checked as they are ...")
            plugin = read_tarball(packer.pack(directory, [root], scripts=False), directory)
            return msgspec.structs.replace(plugin, unbuilt=printable(str(error)))
        if not installs and not any("/node_modules/" in each.target for each in packer.refusals):
            raise
    tell("Its build changes node_modules, so it is built again with packages of its own ...")
    packer = Packer(workspace / "second", settings, with_pnpm=with_pnpm)
    packages = Packages.LEFT_OUT if installs else Packages.COPIED
    copy = BuildCopy(directory, workspace / "second/copy", packages)
    if installs:
        packer.download_dependencies(copy.root)
    return _build(packer, copy, workspace)


def _build(packer: Packer, copy: BuildCopy, workspace: Path) -> Plugin:
    tarball = packer.pack(copy.directory, copy.borrowed, scripts=True)
    refused = [(each.kind, printable(each.target)) for each in dict.fromkeys(packer.refusals)]
    return msgspec.structs.replace(read_tarball(tarball, copy.directory), refused=refused)


def _cloned(directory: Path, spec: str, workspace: Path, settings: Settings) -> Plugin:
    if not (directory / "package.json").is_file():
        raise UsageError(f"{spec} has no package.json; `#path:DIR` names a folder in a repository")
    if _manifest_in(directory).builds_when_packed and not _has_its_entry(directory):
        raise UsageError(
            f"{spec} has to be built, and scripts from a git URL are not run; "
            "clone it, install its dependencies and check that directory"
        )
    project.require_few_files(directory)
    packer = Packer(workspace / "first", settings, with_pnpm=False)
    tarball = packer.pack(directory, [workspace / "clone"], scripts=False)
    return read_tarball(tarball, directory)


def _has_its_entry(directory: Path) -> bool:
    entry = directory / dict(sources.entry_points(sources.manifest_of(directory))).get(".", "")
    return any(entry.parent.glob(f"{entry.name}*"))  # `main` may leave out the extension


def _manifest_in(directory: Path) -> PackageJson:
    return parse_manifest(read_text(directory / "package.json"), directory / "package.json")
