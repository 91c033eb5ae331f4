"""Plays a check on several hosts of one Node: each by itself, then each into the next."""

import os
import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from dsh_conformance.cell import Cell
from dsh_conformance.check import tour
from dsh_conformance.check.config import Profile
from dsh_conformance.check.harness import Harness
from dsh_conformance.check.observed import missing_services
from dsh_conformance.check.phases import Phases, record, reopen
from dsh_conformance.check.plan import Trial
from dsh_conformance.errors import ScenarioError
from dsh_conformance.launch.overlay import Row
from dsh_conformance.launch.settings import Settings
from dsh_conformance.trace import Trace


@dataclass
class Played:
    phases: Phases
    traces: dict[str, Trace] = field(default_factory=dict)
    overridden: list[Row] = field(default_factory=list)
    toured: Harness | None = None
    """Its home holds a finished session that this host can reopen."""

    def keep(self, trace: Trace, name: str | None = None) -> bool:
        """Whether the phase finished."""
        self.traces[name or trace.scenario] = Trace(name or trace.scenario, trace.records)
        return trace.is_finished


def play(cells: list[Cell], settings: Settings, trial: Trial) -> list[Played]:
    """``cells`` are oldest first."""
    with ExitStack() as homes, ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        played = [Played(Phases(cell, settings, trial, homes)) for cell in cells]
        list(pool.map(lambda each: _on_one_host(each, trial), played))
        list(pool.map(lambda pair: _upgrade(*pair), pairwise(played)))
    return played


def _on_one_host(played: Played, trial: Trial) -> None:
    declared = trial.config.profile or ("web" if trial.plugin.has_web_client else None)
    _in_profile(played, trial, declared or "headless")
    wanted = missing_services(played.traces.get("tour"))
    if wanted and not declared:
        # Only where the web profile has what it waits for is the check worth repeating there.
        headless, played.traces = played.traces, {}
        _in_profile(played, trial, "web")
        toured = played.traces.get("tour")
        if toured and toured.first("host/ready") and not missing_services(toured):
            played.keep(headless["tour"], "headless-tour")
        else:
            played.traces, played.toured = headless, None


def _in_profile(played: Played, trial: Trial, profile: Profile) -> None:
    phases = played.phases
    with ThreadPoolExecutor(2) as aside:
        control = aside.submit(phases.control, profile)
        harness = phases.harness("check", profile)
        plain = aside.submit(_booted_without_plugin, phases, profile, harness.workspace)
        played.keep(record(harness, "install", lambda: phases.install(harness)))
        host_works = played.keep(control.result())
        if not host_works or not played.traces["install"].first(
            "install/done", plugin=trial.plugin.name
        ):
            return
        for story in [aside.submit(phases.story, harness, s) for s in trial.config.scenario]:
            played.keep(story.result())
        finished = played.keep(
            record(harness, "tour", lambda: tour.take(harness, control.result()))
        )
        played.overridden = harness.rig.overridden
        if not plain.result().is_up:
            # The control may be a stored one, from before the host was damaged.
            played.keep(phases.control(profile, anew=True))
        if finished:
            _reopen_both_ways(played, harness, plain, aside)


def _booted_without_plugin(phases: Phases, profile: Profile, workspace: Path) -> Harness:
    """Early, while the plugin is being installed. If it cannot boot, a control says why."""
    harness = phases.harness("check without the plugin", profile)
    harness.rig.lent = (workspace,)  # the session that it will reopen has it as its directory
    with suppress(ScenarioError):
        phases.add_companions(harness)
        harness.settle()
    return harness


def _reopen_both_ways(
    played: Played, harness: Harness, plain: Future[Harness], aside: ThreadPoolExecutor
) -> None:
    other = plain.result()
    other.session_id = harness.session_id
    with suppress(FileNotFoundError):  # then there is nothing to reopen, which both will find
        sessions = harness.rig.home.dsh / "sessions"
        shutil.copytree(
            sessions, other.rig.home.dsh / "sessions", symlinks=True, dirs_exist_ok=True
        )
    without = aside.submit(record, other, "reopen-without", lambda: reopen(other))
    if played.keep(record(harness, "reopen", lambda: reopen(harness))):
        played.toured = harness
    played.keep(without.result())


def _upgrade(old: Played, new: Played) -> None:
    """The newer host boots in the older one's home, as after a user's upgrade."""
    if old.toured is None or not new.traces["control"].is_finished:
        return
    if not new.keep(_reopen_on(old.toured, new.phases.cell, "upgrade")):
        # Whether this host can take over any session of the older one.
        plain = old.phases.harness("control of the upgrade", old.toured.profile)
        record(plain, "", lambda: tour.take(plain, None))
        new.keep(_reopen_on(plain, new.phases.cell, "upgrade-control"))


def _reopen_on(harness: Harness, cell: Cell, name: str) -> Trace:
    def play() -> None:
        harness.rig.note("upgrade/from", dsh=harness.version)
        harness.rig.switch_to(cell)
        reopen(harness)

    return record(harness, name, play)
