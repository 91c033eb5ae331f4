"""DSH from npm, and the pinned pnpm that installs it."""

import json
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from dsh_conformance.errors import InstallError
from dsh_conformance.toolchain import cache, node, registry, sources, tree
from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.tools import NotListedError, ToolError, run_tool
from dsh_conformance.versions import canonical, known

# The packages of one release are published over some minutes, the command's not always last.
_RELEASE_WINDOW = timedelta(hours=1)
_ALWAYS = {
    "update_notifier": "false",
    "fetch_retry_mintimeout": "1000",
    "fetch_retry_maxtimeout": "5000",
    # A plugin's peers are the host's packages, which no profile holds.
    "strict_peer_dependencies": "false",
}
QUIET = {"audit": "false", "fund": "false", "logs_max": "0"}
# npm 10 runs `prepare` in spite of --ignore-scripts, so it gets a shell that does nothing; and a
# repository's .npmrc could name any program as `git`.
NO_SCRIPTS = {
    "ignore_scripts": "true",
    "ignore_pnpmfile": "true",
    "script_shell": "true",
    "git": "git",
}
# The pinned pnpm whatever a project asks for, and never an install that nobody asked for.
PINNED_PNPM = {
    "manage_package_manager_versions": "false",
    "package_manager_strict": "false",
    "verify_deps_before_run": "false",
}


# How pnpm says that a package is not to be had. The first names a setting that is ours.
_ONLY_LATER = re.compile(r"Version (\S+) \(released .*?\) of (\S+) does not meet the minimumRel")
_ABSENT = re.compile(r"No matching version found for (\S+)|(\S+) is not in the npm registry")


class IncompleteError(InstallError):
    """The registry has that DSH, but not all that it depends on."""


class Listing(msgspec.Struct, frozen=True, rename="kebab"):
    """What the registry says of DSH."""

    versions: list[str] | str = []
    time: dict[str, object] = {}
    dist_tags: dict[str, str] = {}

    def has(self, version: str) -> bool:
        return version in self.dates()

    def dates(self) -> dict[str, datetime | None]:
        versions = [self.versions] if isinstance(self.versions, str) else self.versions
        return {version: _date(self.time.get(version)) for version in versions}

    def tags(self) -> dict[str, str]:
        return {tag: version for tag, version in self.dist_tags.items() if canonical(version)}


def _date(text: object) -> datetime | None:
    try:
        return datetime.fromisoformat(str(text)).astimezone(UTC)
    except ValueError:
        return None


def pnpm_of(dsh: Dsh) -> str:
    """The version of pnpm that this host is made for."""
    pinned = re.match(r"pnpm@(\d+\.\d+\.\d+)(\+|$)", str(sources.declared(dsh, "packageManager")))
    return pinned[1] if pinned else known().plugin_pnpm


def tool_path(version: str | None = None) -> tuple[str, str]:
    """The directories of pnpm and of the Node that runs it, whether or not they are installed."""
    tool_node = known().nodes[known().tool_node]
    pnpm = cache.root() / "pnpm" / (version or known().pnpm) / "node_modules/.bin"
    return str(pnpm), str(cache.root() / "node" / tool_node / "bin")


def install_pnpm(version: str | None = None) -> None:
    version = version or known().pnpm

    def build(draft: Path, workspace: Path) -> None:
        arguments = ["install", "--prefix", str(draft), "--ignore-scripts", f"pnpm@{version}"]
        run_npm(f"install pnpm {version}", workspace, *arguments)

    node_directory()
    proof = "node_modules/.bin/pnpm"
    cache.ensure("pnpm", version, title=f"pnpm {version}", proof=proof, build=build)


def shared_store() -> list[Path]:
    """The folders in which every `dsh plugin add` keeps what it downloads."""
    folders = [cache.scratch("pnpm-store"), cache.scratch("pnpm-cache")]
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    return folders


def plugin_variables() -> dict[str, str]:
    """For the pnpm that `dsh plugin` runs. From 11 on it reads no npm_config_ variable."""
    store, metadata = map(str, shared_store())
    settings = {"store_dir": store, "cache_dir": metadata, "package_import_method": "clone-or-copy"}
    variables = registry.variables() | as_variables(settings | NO_SCRIPTS)
    renamed = {
        f"pnpm_config_{name[len('npm_config_') :]}": value
        for name, value in variables.items()
        if name.lower().startswith("npm_config_")
    }
    return variables | renamed


def listing() -> Listing:
    cache.scratch("npm").mkdir(parents=True, exist_ok=True)
    purpose = "list DSH's versions on npm"
    arguments = ["view", tree.PACKAGE, "versions", "time", "dist-tags", "name", "--json"]
    said = run_npm(purpose, cache.scratch("npm"), *arguments)
    try:
        return msgspec.json.decode(said, type=Listing)
    except msgspec.DecodeError as error:
        raise InstallError(f"could not {purpose}: npm's answer is no listing ({error})") from error


def releases() -> dict[str, datetime | None]:
    """Each version on the registry, with its date if the registry gives one."""
    return listing().dates()


def install(version: str) -> Dsh:
    title = f"DSH {version} from npm"

    def build(draft: Path, workspace: Path) -> None:
        _install_into(draft, workspace, title, {tree.PACKAGE: version}, _published(version))

    entry = cache.ensure("dsh", f"npm-{version}", title=title, proof=tree.MANIFEST, build=build)
    return tree.read(entry, "npm")


def install_tarballs(command: tree.Manifest, tarballs: Mapping[str, Path], key: str) -> Dsh:
    """``tarballs``, by package name, take the place of the registry's packages."""
    title = f"DSH {command.version} from {tarballs[command.name].name}"

    def build(draft: Path, workspace: Path) -> None:
        files = {}
        for number, (name, tarball) in enumerate(tarballs.items()):
            # pnpm takes some characters of a path for a spec.
            files[name] = f"file:{shutil.copyfile(tarball, workspace / f'{number}.tgz')}"
        released = None
        with suppress(InstallError):  # a build that brings all its packages needs no registry
            released = releases().get(command.version)
        # A peer is taken from the project's own dependencies, and any other from the overrides.
        _install_into(draft, workspace, title, files, released, overrides=files)

    proof = f"node_modules/{command.name}/package.json"
    entry = cache.ensure("dsh", f"local-{key}", title=title, proof=proof, build=build)
    return tree.read(entry, "tarball")


def _install_into(
    draft: Path,
    workspace: Path,
    title: str,
    dependencies: Mapping[str, str],
    released: datetime | None,
    overrides: Mapping[str, str] | None = None,
) -> None:
    now = datetime.now(UTC)
    # Caret ranges would otherwise pull later packages, with which old hosts crash at boot.
    age = max(now - (released or now) - _RELEASE_WINDOW, timedelta())
    settings = {
        "nodeLinker": "hoisted",
        "minimumReleaseAge": age // timedelta(minutes=1),
        "overrides": overrides or {},
        **{f"{kind}Dir": str(workspace / kind) for kind in ("store", "cache", "state")},
    }
    (draft / "pnpm-workspace.yaml").write_text(json.dumps(settings))
    (draft / "package.json").write_text(json.dumps({"dependencies": dependencies}))
    options = ("--ignore-scripts", "--no-frozen-lockfile", "--reporter=append-only")
    purpose = f"install {title}"
    try:
        run_pnpm(purpose, draft, "install", *options)
    except ToolError as error:
        if lack := _missing_dependency(error.output):
            raise IncompleteError(f"could not {purpose}: {lack}") from error
        raise
    (draft / "pnpm-workspace.yaml").unlink()  # names directories that are about to go


def _missing_dependency(output: str) -> str | None:
    if later := _ONLY_LATER.search(output):
        return (
            f"the registry lacks the version of {later[2]} that it was released with "
            f"({later[1]} came later)"
        )
    absent = _ABSENT.search(output)
    if absent and "installing a direct dependency" not in output:
        return f"the registry lacks {absent[1] or absent[2]}, which it needs"
    return None


def _published(version: str) -> datetime:
    listed = releases()
    if version not in listed:
        raise NotListedError(f"npm has no DSH {version}")
    if (date := listed[version]) is None:
        raise InstallError(f"the npm registry gives no date for DSH {version} to resolve it by")
    return date


def node_directory() -> Path:
    return Path(node.from_conda(known().tool_node).binary).parent


def run_npm(
    purpose: str, cwd: Path, *arguments: str | Path, settings: Mapping[str, str] | None = None
) -> str:
    directory = node_directory()
    quiet = QUIET | {"cache": str(cache.scratch("npm"))}
    environment = _environment([directory], quiet | dict(settings or {}))
    return run_tool(purpose, directory / "npm", *arguments, cwd=cwd, environment=environment)


def run_pnpm(purpose: str, cwd: Path, *arguments: str | Path) -> str:
    install_pnpm()
    directories = tool_path()
    environment = _environment(directories, PINNED_PNPM)
    pnpm = Path(directories[0], "pnpm")
    return run_tool(purpose, pnpm, *arguments, cwd=cwd, environment=environment)


def as_variables(settings: Mapping[str, str]) -> dict[str, str]:
    """With the settings that every call of npm and pnpm gets."""
    return {f"npm_config_{name}": value for name, value in {**_ALWAYS, **settings}.items()}


def _environment(
    directories: Sequence[str | Path], settings: Mapping[str, str]
) -> dict[str, str | None]:
    path = os.pathsep.join([*map(str, directories), os.environ.get("PATH", os.defpath)])
    # npm would otherwise leave its compiled code in the user's temporary directory.
    ours = {"PATH": path, "NODE_COMPILE_CACHE": str(cache.compiled())}
    return {**dict.fromkeys(registry.unrelated_settings()), **as_variables(settings), **ours}
