"""DSH from npm, and the pinned pnpm that installs it."""

import json
import os
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.toolchain import cache, node, registry, tree
from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.tools import run_tool
from dsh_conformance.versions import known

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


def tool_path() -> tuple[str, str]:
    """The directories of pnpm and of the Node that runs it, whether or not they are installed."""
    tool_node = known().nodes[known().tool_node]
    pnpm = cache.root() / "pnpm" / known().pnpm / "node_modules/.bin"
    return str(pnpm), str(cache.root() / "node" / tool_node / "bin")


def install_pnpm() -> None:
    version = known().pnpm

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


def shared_store_variables() -> dict[str, str]:
    store, metadata = map(str, shared_store())
    settings = {"store_dir": store, "cache_dir": metadata, "package_import_method": "clone-or-copy"}
    return as_variables(settings | NO_SCRIPTS)


def releases() -> dict[str, datetime | None]:
    """Each version on the registry, with its date if the registry gives one."""
    cache.scratch("npm").mkdir(parents=True, exist_ok=True)
    arguments = ["view", tree.PACKAGE, "versions", "time", "name", "--json"]
    listing = json.loads(run_npm("list DSH's versions on npm", cache.scratch("npm"), *arguments))
    dates, versions = listing.get("time", {}), listing["versions"]
    return {
        version: datetime.fromisoformat(dates[version]) if version in dates else None
        for version in ([versions] if isinstance(versions, str) else versions)
    }


def install(version: str) -> Dsh:
    def build(draft: Path, workspace: Path) -> None:
        # Caret ranges would otherwise pull later packages, with which old hosts crash at boot.
        age = max(datetime.now(UTC) - _published(version) - _RELEASE_WINDOW, timedelta())
        settings = {
            "nodeLinker": "hoisted",
            "minimumReleaseAge": age // timedelta(minutes=1),
            **{f"{kind}Dir": str(workspace / kind) for kind in ("store", "cache", "state")},
        }
        (draft / "pnpm-workspace.yaml").write_text(json.dumps(settings))
        (draft / "package.json").write_text(json.dumps({"dependencies": {tree.PACKAGE: version}}))
        options = ("--ignore-scripts", "--no-frozen-lockfile", "--reporter=append-only")
        run_pnpm(f"install DSH {version} from npm", draft, "install", *options)
        (draft / "pnpm-workspace.yaml").unlink()  # names directories that are about to go

    title = f"DSH {version} from npm"
    entry = cache.ensure("dsh", f"npm-{version}", title=title, proof=tree.MANIFEST, build=build)
    return tree.read(entry, "npm")


def _published(version: str) -> datetime:
    listed = releases()
    if version not in listed:
        raise UsageError(f"npm has no DSH {version}; its newest are {', '.join(list(listed)[-5:])}")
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
