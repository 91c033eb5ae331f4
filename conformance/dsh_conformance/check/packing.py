"""Turns a directory, a tarball, an npm spec or a git URL into the tarball that users would get."""

import re
from pathlib import Path

from dsh_conformance.check import git, project
from dsh_conformance.check.tarball import Manifest, Packed, inspect, parse_manifest
from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.hosts import npm
from dsh_conformance.launch import sources
from dsh_conformance.userfiles import read_text

# Scripts of a package from elsewhere would run as the user. npm 10 runs `prepare` in spite of
# --ignore-scripts, so it gets a shell that does nothing; a repository's .npmrc could name any `git`.
_NO_SCRIPTS = {"ignore_scripts": "true", "script_shell": "true", "git": "git"}


def local_path(spec: str) -> Path | None:
    """Where the spec is meant as a path, whether or not that exists."""
    path = Path(re.sub(r"^(file|link):(//)?", "", spec)).expanduser()
    looks_like_one = re.match(r"[./~]|file:|link:|[^:]*\.(tgz|tar\.gz)$", spec)
    return path.absolute() if spec and (looks_like_one or path.exists()) else None


def pack(spec: str, workspace: Path) -> Packed:
    """The tarball is made in ``workspace``; the plugin's own directory is never written to."""
    workspace.mkdir(parents=True)
    path = local_path(spec)
    if not spec.strip() or spec.startswith("-") or (path and not path.exists()):
        raise UsageError(f"{spec!r} is not a directory, a tarball, an npm spec or a git URL")
    if path:
        return (
            _own_directory(path.resolve(), workspace) if path.is_dir() else inspect(path, workspace)
        )
    if repository := git.parse(spec):
        return _foreign_directory(repository.check_out(workspace / "clone"), spec, workspace)
    try:
        return inspect(_npm_pack(spec, workspace, workspace, _NO_SCRIPTS), workspace)
    except InstallError as error:
        if re.search(r"\b(E404|ETARGET|EINVALID\w*|EUNSUPPORTEDPROTOCOL)\b", str(error)):
            raise UsageError(f"there is no plugin {spec!r}: {error}") from error
        raise


def _own_directory(directory: Path, workspace: Path) -> Packed:
    builds = _manifest_in(directory).builds_when_packed
    source = project.copy(directory, workspace / "source") if builds else directory
    if project.needs_pnpm(directory):
        npm.run_pnpm("pack the plugin", source, "pack", "--pack-destination", workspace)
        return inspect(_tarball_in(workspace), workspace, source)
    # As "." from inside: npm would read a "#" or a "%" in a path as part of a URL.
    return inspect(_npm_pack(".", source, workspace, {}), workspace, source)


def _foreign_directory(directory: Path, spec: str, workspace: Path) -> Packed:
    if not (directory / "package.json").is_file():
        raise UsageError(f"{spec} has no package.json; `#path:DIR` names a folder in a repository")
    entry = directory / dict(sources.entry_points(sources.manifest_of(directory))).get(".", "")
    # `main` may leave out the extension.
    if _manifest_in(directory).builds_when_packed and not any(entry.parent.glob(f"{entry.name}*")):
        raise UsageError(
            f"{spec} has to be built, and scripts from a git URL are not run; "
            "clone it, install its dependencies and check that directory"
        )
    return inspect(_npm_pack(".", directory, workspace, _NO_SCRIPTS), workspace, directory)


def _manifest_in(directory: Path) -> Manifest:
    return parse_manifest(read_text(directory / "package.json"), directory / "package.json")


def _npm_pack(spec: str, cwd: Path, workspace: Path, settings: dict[str, str]) -> Path:
    # --force: the package's devEngines are for its author's tools, not for those that pack it here.
    arguments = ("pack", spec, "--force", "--pack-destination", workspace)
    npm.run_npm("pack the plugin", cwd, *arguments, settings=settings)
    return _tarball_in(workspace)


def _tarball_in(workspace: Path) -> Path:
    if tarball := next(workspace.glob("*.tgz"), None):
        return tarball
    raise InstallError("packing the plugin wrote no tarball; is `dry-run` set in an .npmrc?")
