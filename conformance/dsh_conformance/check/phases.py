"""The phases of a check on one host. Each leaves one trace."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from dsh_conformance import fingerprints, trace
from dsh_conformance.cell import Cell
from dsh_conformance.check import stories, tour
from dsh_conformance.check.config import Profile, Story
from dsh_conformance.check.harness import Harness
from dsh_conformance.check.plan import Trial
from dsh_conformance.errors import (
    DeadlineError,
    LimitError,
    NeverStartedError,
    ScenarioError,
    UsageError,
)
from dsh_conformance.hosts import cache
from dsh_conformance.launch import sources
from dsh_conformance.launch.rig import Rig
from dsh_conformance.launch.settings import Settings
from dsh_conformance.report.store import publish
from dsh_conformance.system.signals import raise_if_interrupted
from dsh_conformance.trace import Trace


def record(harness: Harness, name: str, play: Callable[[], object]) -> Trace:
    """A phase that cannot go on says why in its trace; whose fault that is, the checks decide."""
    rig = harness.rig
    began = rig.recorder.offset()
    try:
        play()
        rig.note("scenario/finished")
    except ScenarioError as error:
        raise_if_interrupted()
        kinds = {
            "neverStarted": NeverStartedError,
            "deadline": DeadlineError,
            "pastLimit": LimitError,
        }
        rig.note(
            "scenario/failed",
            error=str(error),
            **{k: isinstance(error, v) for k, v in kinds.items()},
        )
        harness.kill()
        tour.note_stderr(harness, rig.last_process.stderr if rig.last_process else "")
    tour.note_left_out(harness, began)
    return rig.recorder.since(began, name)


def reopen(harness: Harness) -> None:
    harness.host.call("session.read", id=harness.session_id)
    if tour.step(harness, "reopened", "Are you still there?").reason == "completed":
        harness.session.flush()
    harness.kill()


class Phases:
    """The homes stay until ``stack`` closes: a session's workspace must outlive its first host."""

    def __init__(self, cell: Cell, settings: Settings, trial: Trial, stack: ExitStack) -> None:
        self.cell = cell
        self._settings = settings
        self._trial = trial
        self._stack = stack

    def harness(self, name: str, profile: Profile) -> Harness:
        harness = Harness(self._stack.enter_context(Rig(self.cell, self._settings, name)))
        harness.profile = profile
        harness.set_environment(self._trial.config.env)
        harness.rig.redactor.hide_secrets(self._trial.config.config, "config")
        harness.skipped = self._trial.config.skip
        tour.furnish(harness)
        return harness

    def install(self, harness: Harness) -> None:
        plugin, config = self._trial.plugin, self._trial.config
        described: dict[str, object] = {
            "rows": plugin.rows,
            "patchProblem": plugin.patch_problem,
        }
        described |= {"bom": plugin.has_bom, "confinement": self._settings.confinement.name}
        described["scenarios"] = [story.name for story in config.scenario]
        harness.rig.note("install/packed", plugin=plugin.name, profile=harness.profile, **described)
        for kind, target in plugin.refused:
            harness.rig.note("guard/refused", via=kind, address=target)
        for accepted in config.accept:
            harness.rig.note("install/accepted", **msgspec.structs.asdict(accepted))
        self.add_companions(harness)
        harness.add(plugin, config.config if plugin.rows else None, config.row)

    def control(self, profile: Profile, *, anew: bool = False) -> Trace:
        """The tour without the plugin. A host from a directory may have changed, so it is run anew."""
        path = cache.scratch("controls") / self._control_key(profile)
        reusable = self.cell.dsh.source != "directory" and self.cell.node.source != "path"
        if reusable and not anew:
            with suppress(OSError, UsageError):
                return trace.decode(path.read_bytes())["control"]
        harness = self.harness("control", profile)

        def play() -> None:
            self.add_companions(harness)
            tour.take(harness, None)
            reopen(harness)
            harness.rig.note("host/events", names=sorted(sources.dispatched_events(self.cell.dsh)))

        control = record(harness, "control", play)
        if reusable and control.is_finished:
            publish(path, trace.encode([control]))
        return control

    def story(self, installed: Harness, story: Story) -> Trace:
        """In a home of its own, with a copy of the profile as it was installed."""
        harness = self.harness(f"scenario {story.name}", installed.profile)
        harness.plugin, harness.rows = installed.plugin, installed.rows
        harness.rig.holds_foreign_code = True
        profile = Path(".dsh/profiles", installed.profile)
        shutil.copytree(installed.home / profile, harness.home / profile, symlinks=True)
        return record(harness, f"scenario-{story.name}", lambda: stories.play(harness, story))

    def add_companions(self, harness: Harness) -> None:
        for companion in self._trial.companions:
            if not harness.add(companion):
                raise ScenarioError(f"the companion {companion.name} could not be installed")
        harness.plugin = None

    def _control_key(self, profile: Profile) -> str:
        companions = [Path(each.tarball).read_bytes() for each in self._trial.companions]
        config, confinement = self._trial.config, self._settings.confinement.name
        parts = [
            self.cell,
            profile,
            config.env,
            config.config,
            self._settings.allow,
            companions,
            confinement,
        ]
        encoded = msgspec.msgpack.encode([*parts, fingerprints.probes(), fingerprints.suite()])
        return hashlib.sha256(encoded).hexdigest()[:32]
