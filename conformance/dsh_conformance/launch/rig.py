"""A rig: one throwaway home with its scripted model and its trace, for any number of launches."""

import secrets
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Self

import msgspec

from dsh_conformance.bundled import bundled
from dsh_conformance.cell import Cell
from dsh_conformance.console import tell
from dsh_conformance.errors import (
    DeadlineError,
    HarnessError,
    HostGoneError,
    NeverStartedError,
    ScenarioError,
)
from dsh_conformance.launch import overlay, sources
from dsh_conformance.launch.control import Control
from dsh_conformance.launch.diagnosis import ending
from dsh_conformance.launch.home import Home
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.overlay import Row
from dsh_conformance.launch.recorder import Recorder
from dsh_conformance.launch.settings import Settings, live_environment
from dsh_conformance.launch.subject import Watch
from dsh_conformance.model import ANSWER, Ask, Reply, ScriptedModel
from dsh_conformance.redaction import Redactor
from dsh_conformance.system.limits import Address, Limits, program_places
from dsh_conformance.system.process import Process, Refusal
from dsh_conformance.system.signals import raise_if_interrupted

MIN_FREE_BYTES = 8 * 2**20
PROMPT = "Answer with the one word OK (private-prompt-{:04})."


class Rig:
    """With ``live``, the host talks to the user's endpoint and the script goes unused."""

    def __init__(self, cell: Cell, settings: Settings, name: str, *, live: bool = False) -> None:
        self.cell = cell
        self.settings = settings
        self._name = name
        self._live = live
        self._numbers = count(1)
        self._markers: dict[str, str] = {}
        self.overridden: list[Row] = []
        self.last_process: Process | None = None
        self.exports: tuple[Path, ...] = ()
        """Places outside the home that its launches may write."""
        self.lent: tuple[Path, ...] = ()
        """Places outside the home that its launches may read."""
        self.tarballs: list[Path] = []
        """Those that were installed; pnpm reads each again at every later install."""
        self.holds_foreign_code = False
        """Whether a plugin that is not ours is in the home. Its launches share nothing writable."""

    def __enter__(self) -> Self:
        raise_if_interrupted()
        with ExitStack() as stack:
            self.home = Home()
            stack.callback(self._leave_home)
            places = {
                self.home.root: "<temp>",
                self.home.user: "~",
                Path(self.cell.dsh.tree): "<host>",
                bundled("probes"): "<probes>",
            }
            self.redactor = Redactor(places)
            self.recorder = Recorder(self.home.trace, self.redactor)
            self.note = self.recorder.note
            self.model = stack.enter_context(ScriptedModel(on_request=self._note_request))
            self._model_environment, self._model_address = self._choose_model()
            self.redactor.hide(self._model_environment["DEEPSEEK_API_KEY"])
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            # A host that cannot write breaks promises through no fault of its own.
            if shutil.disk_usage(self.home.root).free < MIN_FREE_BYTES:
                raise HarnessError(
                    f"the disk of {self.home.root.parent} is full; set TMPDIR to another"
                )

    def prompt(self, *replies: Reply | str) -> str:
        """A new prompt, which the model answers with these replies, one for each step."""
        text = PROMPT.format(next(self._numbers))
        self.script(text, *(replies or [ANSWER]))
        return text

    def script(self, cue: str, *replies: Reply | str) -> None:
        self.model.on(cue, *replies)
        self.redactor.hide(cue)
        for reply in map(Reply.of, replies):
            if self._live and not all(isinstance(part, str) for part in reply.parts):
                raise ScenarioError("a real model follows no script: it can only be asked for text")
            for text in reply.texts:
                self.redactor.hide(text)

    def marker(self, label: str) -> str:
        """A new text. Each request that carries it is recorded with ``label``."""
        text = f"private-marker-{next(self._numbers):04}"
        self._markers[text] = label
        self.redactor.hide(text)
        return text

    def start(
        self,
        task: str | None = None,
        *,
        hooks: Sequence[dict[str, object]] = (),
        rows: Sequence[Row] = (),
        credential: bool = True,
        watch: Watch | None = None,
        bundles: Sequence[Path] = (),
        profile: str = "headless",
        browser: bool = True,
        variables: Mapping[str, str] | None = None,
    ) -> Host:
        """Boot a profile with the probe in it.

        With a ``task`` the host runs that one turn, as session ``main``, and ends by itself;
        ``hooks`` act on that session. Without one it stays up. Without ``browser``, the web
        profile builds no code for one.
        """
        control = Control(self.settings.timeout)
        self._stack.callback(control.close)
        probe = overlay.insert(
            "conformance-probe",
            "probes/driver/index.mjs",
            port=control.port,
            hooks=[{"session": "main", **hook} for hook in hooks],
            subjectRows=watch and watch.rows,
        )
        is_driven = task is None and profile == "headless"
        overrides = [*overlay.OVERRIDES, *[overlay.NO_TASK] * is_driven]
        overrides += () if browser else overlay.NO_BROWSER
        app = overlay.WEB_ARGUMENTS if profile == "web" else [task or "unused"]
        arguments = [*self._patched(profile, [*overrides, *rows, probe], bundles), *app]
        subject = ",".join(watch.packages) if watch else ""
        process = self.spawn(
            self.cell.command(*arguments, optimise=profile == "web" and browser),
            port=control.port,
            credential=credential,
            preload=watch.preload if watch else (),
            variables={**(variables or {}), "CONFORMANCE_SUBJECT": subject or "-"},
        )
        host = Host(self, process, control)
        row_ids = None
        if control.accept(process):
            with suppress(HostGoneError, DeadlineError):
                row_ids = host.call("host.ready")
                if row_ids is None:
                    host.call("detach")
        if row_ids is None:
            process.wait(self.settings.timeout if control.connected else 0)
            # A quick task can be over before the probe has answered.
            if task is None or not self.recorder.trace("").first("agent/created"):
                raise NeverStartedError(self._why_not_started(process))
        self.note("host/ready")
        self.overridden += [row for row in overrides if row["id"] in (row_ids or ())]
        return host

    def headless(self, task: str, rows: Sequence[Row]) -> list[str]:
        """The arguments of a headless run with these rows laid over the profile."""
        return [*self._patched("headless", rows), task]

    def switch_to(self, cell: Cell) -> None:
        """Later launches use another host in the same home, as after an upgrade."""
        self.cell = cell
        self.redactor.hide(cell.dsh.tree, "<host>")

    def _patched(
        self, profile: str, rows: Sequence[Row], bundles: Sequence[Path] = ()
    ) -> list[str]:
        patch = self.home.root / f"overlay-{next(self._numbers)}.yml"
        patch.write_bytes(msgspec.json.encode(rows))  # JSON is YAML
        patches = [part for path in (*bundles, patch) for part in ("--patch", str(path))]
        return ["--profile", profile, *patches]

    def dsh(self, *arguments: str, command: str) -> Process:
        """Run the host's command line to its end. ``command`` names it in the trace."""
        process = self.spawn(self.cell.command(*arguments))
        self.wait_exit(process, command=command)
        return process

    def spawn(
        self,
        argv: Sequence[str],
        *,
        port: int | None = None,
        credential: bool = True,
        preload: Sequence[str] = (),
        variables: Mapping[str, str] | None = None,
        download: Limits | None = None,
    ) -> Process:
        """With ``download`` it may reach any address, and use those places too."""
        if self.holds_foreign_code or self.cell.dsh.source == "directory":
            self.settings.require_confinement()
        allow = [self._model_address, *self.settings.allow]
        allow += [Address("127.0.0.1", port)] if port else []
        environment = self.home.environment(self.cell.node.binary, self.settings, allow, preload)
        environment |= {**(variables or {}), **self._model_environment}
        if compiled := self._compile_cache():
            environment["NODE_COMPILE_CACHE"] = str(compiled)
        if not credential:
            del environment["DEEPSEEK_API_KEY"]
        try:
            confinement, limits = self.settings.confinement, self._limits(allow, download)
            self.last_process = Process(
                argv, environment, self.home.workspace, confinement, limits, self.note_refusal
            )
            return self._stack.enter_context(self.last_process)
        except OSError as error:
            raise ScenarioError(f"could not start {argv[0]}: {error.strerror}") from error

    def note_refusal(self, refusal: Refusal) -> None:
        if refusal.is_withdrawn:
            self.note("guard/admitted", address=refusal.target)
        else:
            self.note("guard/refused", via=refusal.kind, address=refusal.target)

    def _compile_cache(self) -> Path | None:
        """What is in it gets run, so a host from a directory may not add to the published ones'."""
        if self.settings.compile_cache is None:
            return None
        suffix = "-local" if self.cell.dsh.source == "directory" else ""
        (folder := Path(self.settings.compile_cache + suffix)).mkdir(parents=True, exist_ok=True)
        return folder

    def _limits(self, allow: Sequence[Address], download: Limits | None) -> Limits:
        extra = download or Limits(write=())
        compiled = tuple(filter(None, [self._compile_cache()]))
        certificates = filter(None, [self._model_environment.get("NODE_EXTRA_CA_CERTS")])
        may_compile = download is not None or not self.holds_foreign_code
        return Limits(
            write=(
                *self.home.writable,
                *self.exports,
                *extra.write,
                *(compiled if may_compile else ()),
            ),
            read=(
                *self.lent,
                *(self.home.root, bundled("probes"), *compiled, *extra.read),
                *sources.places(self.cell.dsh),
                *program_places(Path(self.cell.node.binary)),
                *map(Path, [*self.settings.programs, *certificates]),
            ),
            connect=tuple(allow),
            is_download=download is not None,
            unreported=compiled,
        )

    def wait_exit(self, process: Process, *, command: str | None = None) -> None:
        by_itself = process.wait(self.settings.timeout)
        raise_if_interrupted()
        # A live host prints its model's reasoning, which no redactor can know.
        error = ending(process) if process.code and not self._live else None
        self.note(
            "process/exit",
            command=command,
            code=process.code,
            byItself=by_itself and not process.killed,
            error=error,
            orphans=sorted(set(process.orphans)) or None,
            flooded=process.flooded or None,
        )

    def _why_not_started(self, process: Process) -> str:
        if process.code == 0 and not process.stdout and self._entry_never_runs():
            return (
                "the host exited with code 0 without running: its entry point waits for "
                f"import.meta.main, which Node {self.cell.node.version} does not have"
            )
        return f"the host did not finish booting; it {ending(process)}"

    def _entry_never_runs(self) -> bool:
        if b"import.meta.main" not in Path(self.cell.dsh.entry).read_bytes():
            return False
        question = ["--input-type=module", "--eval", "console.log(import.meta.main)"]
        node = self.spawn([self.cell.node.binary, *question])
        return node.wait(self.settings.timeout) and node.stdout.strip() == "undefined"

    def _choose_model(self) -> tuple[dict[str, str], Address]:
        if self._live:
            return live_environment()
        key = f"made-up-key-{secrets.token_hex(8)}"
        environment = {"DEEPSEEK_BASE_URL": self.model.url, "DEEPSEEK_API_KEY": key}
        return environment, Address("127.0.0.1", self.model.port)

    def _note_request(self, ask: Ask, wire: str, scripted: bool) -> None:
        text = ask.text
        markers = [label for marker, label in list(self._markers.items()) if marker in text]
        self.note("model/request", wire=wire, scripted=scripted, markers=markers)

    def _leave_home(self) -> None:
        if self.settings.keep:
            self.home.folder.keep()
            tell(f"Kept the home of {self._name} on DSH {self.cell.dsh.version}: {self.home.root}")
        else:
            self.home.folder.remove()
