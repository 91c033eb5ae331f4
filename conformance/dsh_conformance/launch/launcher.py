"""Starts processes in a throwaway home, confined to it."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.console import tell
from dsh_conformance.errors import ScenarioError
from dsh_conformance.launch.home import Home
from dsh_conformance.launch.recorder import Recorder
from dsh_conformance.launch.script import ModelScript
from dsh_conformance.protocol import launch, overlay
from dsh_conformance.protocol.overlay import Row
from dsh_conformance.system.confinement import Confinement, Unconfined
from dsh_conformance.system.diagnosis import ending
from dsh_conformance.system.limits import Address, Limits, program_places
from dsh_conformance.system.process import Process, Refusal
from dsh_conformance.system.signals import raise_if_interrupted
from dsh_conformance.toolchain import cache, npm, registry, sources
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings

DOWNLOAD_SECONDS = 600


@dataclass(frozen=True)
class Extras:
    """What one process gets beyond the usual."""

    variables: Mapping[str, str | None] = field(default_factory=dict)
    """None removes a variable."""
    preload: Sequence[str] = ()
    connect: Sequence[Address] = ()
    watch: launch.Watch | None = None
    is_download: bool = False
    cwd: Path | None = None
    """The workspace, unless this says otherwise."""


class Launcher:
    def __init__(
        self, cell: Cell, settings: Settings, home: Home, recorder: Recorder, script: ModelScript
    ) -> None:
        self.cell = cell
        self.holds_foreign_code = False
        """Whether a plugin that is not ours is in the home. It then shares nothing writable."""
        self.readable: list[Path] = []
        """Places outside the home that its processes may read."""
        self.processes: list[Process] = []
        self._settings, self._home, self._recorder, self._script = settings, home, recorder, script
        self._numbers = count(1)

    def spawn(self, argv: Sequence[str], extras: Extras | None = None) -> Process:
        extras = extras or Extras()
        is_foreign = self.holds_foreign_code or self.cell.dsh.is_local
        confinement = confinement_for(self._settings, foreign_code=is_foreign)
        limits = self._limits(extras)
        environment = self._environment(extras, limits, confinement)
        try:
            cwd = extras.cwd or self._home.workspace
            show = self._show if self._settings.verbose else None
            process = Process(argv, environment, cwd, confinement, limits, self._note_refusal, show)
        except OSError as error:
            raise ScenarioError(f"could not start {argv[0]}: {error.strerror}") from error
        self.processes.append(process)
        return process

    def patched(self, profile: str, rows: Sequence[Row]) -> list[str]:
        """The arguments that choose a profile and lay these rows over it."""
        patch = self._home.root / f"overlay-{next(self._numbers)}.yml"
        return overlay.arguments(profile, rows, patch)

    def dsh(self, *arguments: str, command: str) -> Process:
        """Runs the host's command line to its end. ``command`` names it in the trace."""
        process = self.spawn(self.cell.command(*arguments))
        self.wait_exit(process, command=command)
        return process

    def plugin_command(self, profile: str, *arguments: str) -> Process:
        """Runs ``dsh plugin`` as a download: it reaches the user's registry, and runs no script."""
        npm.install_pnpm(npm.pnpm_of(self.cell.dsh))
        self._recorder.redactor.hide_secrets(registry.tokens(), "env")
        variables = npm.plugin_variables() | {"NODE_OPTIONS": ""}
        argv = self.cell.command("plugin", "--profile", profile, *arguments)
        process = self.spawn(argv, Extras(variables, is_download=True))
        process.wait(DOWNLOAD_SECONDS)
        raise_if_interrupted()
        return process

    def wait_exit(self, process: Process, *, command: str | None = None) -> None:
        by_itself = process.wait(self._settings.timeout)
        raise_if_interrupted()
        # A live host prints its model's reasoning, which no redactor can know. And what a host
        # printed before the tool ended it is no error, but may be anything that a plugin logs.
        has_failed = process.code and not process.killed and not self._script.is_live
        error = ending(process) if has_failed else None
        self._recorder.note(
            "process/exit",
            command=command,
            code=process.code,
            byItself=by_itself and not process.killed,
            error=error,
            orphans=sorted(set(process.orphans)) or None,
            flooded=process.flooded or None,
        )

    def end_all(self) -> None:
        for process in self.processes:
            process.kill()
        for process in self.processes:
            process.end()

    def _show(self, output: bytes) -> None:
        text = self._recorder.redactor.for_the_author(output.decode(errors="replace"))
        for line in text.splitlines():
            tell(f"[DSH {self.cell.dsh.version}] {line}")

    def _note_refusal(self, refusal: Refusal) -> None:
        if refusal.is_withdrawn:
            self._recorder.note("guard/admitted", address=refusal.target)
        else:
            self._recorder.note("guard/refused", via=refusal.kind, address=refusal.target)

    def _compile_cache(self) -> Path:
        return cache.compiled(is_local=self.cell.dsh.is_local)

    def _limits(self, extras: Extras) -> Limits:
        compiled = self._compile_cache()
        write = [*self._home.writable]
        read = [self._home.root, compiled, *self.readable, *cache.programs()]
        read += [bundled("probes"), bundled("fixtures"), *sources.places(self.cell.dsh)]
        read += program_places(Path(self.cell.node.binary))
        if certificates := self._script.variables.get("NODE_EXTRA_CA_CERTS"):
            read.append(Path(certificates))
        if extras.is_download:
            write += npm.shared_store()
            read += registry.files()
        if extras.is_download or not self.holds_foreign_code:
            write.append(compiled)
        connect = (self._script.address, *self._settings.allow, *extras.connect)
        return Limits(
            tuple(write), tuple(read), connect, extras.is_download, unreported=(compiled,)
        )

    def _environment(
        self, extras: Extras, limits: Limits, confinement: Confinement
    ) -> dict[str, str]:
        """It is built from nothing, so no variable of the user's reaches the host."""
        home, node = self._home, Path(self.cell.node.binary)
        described = launch.Launch(
            trace=str(home.trace),
            stacks=str(home.stacks),
            root=str(home.root),
            allow=[launch.Allowed(each.host, each.port, each.resolved) for each in limits.connect],
            server_list=None if confinement.knows_own_servers else str(home.servers),
            watch=extras.watch,
        )
        scripts = (str(bundled(script)) for script in ("probes/guard.cjs", *extras.preload))
        path = [str(node.parent), *npm.tool_path(npm.pnpm_of(self.cell.dsh)), os.defpath]
        if not isinstance(confinement, Unconfined):
            path.insert(0, str(home.stand_ins))
        environment: dict[str, str | None] = {
            **launch.home_variables(home.user, home.temp),
            "PATH": os.pathsep.join(path),
            "NODE_OPTIONS": " ".join(
                f"--require {json.dumps(s, ensure_ascii=False)}" for s in scripts
            ),
            "NODE_COMPILE_CACHE": str(self._compile_cache()),
            launch.VARIABLE: msgspec.json.encode(described).decode(),
            **self._script.variables,
            **extras.variables,
        }
        return {name: value for name, value in environment.items() if value is not None}
