"""Runs npm or pnpm on a plugin's directory, confined: its scripts and settings are its own code."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from dsh_conformance.errors import InstallError
from dsh_conformance.system.limits import Limits, program_places
from dsh_conformance.system.process import Process, Refusal
from dsh_conformance.toolchain import cache, npm, registry
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.toolchain.tools import finish

_NOT_INSTALLED = re.compile(r"\bsh: .*not found|Cannot find module '[^']*/node_modules/")


class Packer:
    """It can write to ``workspace`` alone, where the tarball goes."""

    def __init__(self, workspace: Path, settings: Settings, *, with_pnpm: bool) -> None:
        self.workspace = workspace
        self._settings = settings
        self._with_pnpm = with_pnpm
        self.confinement = confinement_for(settings, foreign_code=True)
        self.refusals: list[Refusal] = []
        self.wanted_the_registry = False
        self.lacked_a_program = False
        npm.install_pnpm()
        for name in ("home", "tmp", "packed"):
            (workspace / name).mkdir(parents=True)
        # A script's own call of pnpm does not inherit a variable that is "false".
        (workspace / "home/.npmrc").write_text("manage-package-manager-versions=false\n")

    def pack(self, directory: Path, readable: Sequence[Path], *, scripts: bool) -> Path:
        destination = self.workspace / "packed"
        # As "." from inside: npm would read a "#" or a "%" in a path as part of a URL.
        # --force: the package's devEngines are for its author's tools, not for those that pack it.
        command = ["pack"] if self._with_pnpm else ["pack", ".", "--force"]
        arguments = [*command, "--pack-destination", str(destination)]
        self._run_offline("pack the plugin", arguments, directory, readable, scripts=scripts)
        return tarball_in(destination)

    def run_script(self, name: str, directory: Path, readable: Sequence[Path]) -> None:
        command = ["run", name] if self._with_pnpm else ["run", name, "--force"]
        self._run_offline(f"run its script {name}", command, directory, readable, scripts=True)

    def _run_offline(
        self,
        purpose: str,
        arguments: list[str],
        cwd: Path,
        readable: Sequence[Path],
        *,
        scripts: bool,
    ) -> None:
        options = {"offline": "true", "loglevel": "warn", **({} if scripts else npm.NO_SCRIPTS)}
        write, read = [self.workspace], [*readable, cache.compiled()]
        if scripts:
            read += [place for folder in _user_path() for place in program_places(folder / "any")]
        elif not self._with_pnpm:  # only npm's own code runs, so it may add to the shared cache
            write.append(cache.compiled())
        limits = Limits(
            write=tuple(write),
            read=(*read, *cache.programs()),
            connect=self._settings.allow,
            unreported=(cache.compiled(),),
        )
        self._run(purpose, arguments, cwd, self._environment(options), limits)

    def download_dependencies(self, root: Path) -> None:
        """No script runs meanwhile. A build that installs them itself then finds them at hand."""
        options = npm.NO_SCRIPTS | {"engine_strict": "false", "strict_peer_dependencies": "false"}
        environment = registry.variables() | self._environment(options)
        read = (*cache.programs(), *registry.files())
        limits = Limits((self.workspace,), read, is_download=True, unreported=(cache.compiled(),))
        command = ["install", "--no-frozen-lockfile"] if self._with_pnpm else ["install", "--force"]
        self._run("install what its build needs", command, root, environment, limits)

    def _environment(self, options: dict[str, str]) -> dict[str, str]:
        home = self.workspace / "home"
        folders = {"cache": str(home / "npm"), "store_dir": str(home / "pnpm")}
        return {
            **npm.as_variables(npm.QUIET | npm.PINNED_PNPM | folders | options),
            "HOME": str(home),
            "TMPDIR": str(self.workspace / "tmp"),
            "PATH": os.pathsep.join([*npm.tool_path(), *map(str, _user_path())]),
            "LANG": "C.UTF-8",
            "OPENSSL_CONF": os.devnull,
            "CI": "true",
            "NODE_COMPILE_CACHE": str(cache.compiled()),
        }

    def _run(
        self, purpose: str, arguments: list[str], cwd: Path, env: dict[str, str], limits: Limits
    ) -> None:
        argv = ["pnpm" if self._with_pnpm else "npm", *arguments]
        process = Process(argv, env, cwd, self.confinement, limits, self.refusals.append)
        try:
            finish(purpose, process)
        except InstallError as error:
            said = process.stdout + process.stderr
            self.wanted_the_registry = "ENOTCACHED" in said or "ERR_PNPM_NO_OFFLINE" in said
            self.lacked_a_program = bool(_NOT_INSTALLED.search(said))
            if not self.refusals:
                raise
            last = self.refusals[-1]
            raise InstallError(
                f"{error}; it was refused {last.kind} to {last.target}. "
                "Pack the plugin yourself, and check the tarball"
            ) from error


def _user_path() -> list[Path]:
    folders = map(Path, os.environ.get("PATH", os.defpath).split(os.pathsep))
    return [folder for folder in folders if folder.is_absolute()]


def tarball_in(folder: Path) -> Path:
    # A build could leave a link there, to have a file of the user's read in its place.
    if tarball := next((each for each in folder.glob("*.tgz") if not each.is_symlink()), None):
        return tarball
    raise InstallError("packing the plugin wrote no tarball; is `dry-run` set in an .npmrc?")
