"""Plays scenarios on a cell, in as few launches as they allow."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from dsh_conformance.cell import Cell
from dsh_conformance.errors import DeadlineError, NeverStartedError, ScenarioError
from dsh_conformance.launch.overlay import Row
from dsh_conformance.launch.rig import Rig
from dsh_conformance.launch.settings import Settings
from dsh_conformance.suite.checks import NotApplicable
from dsh_conformance.suite.scenario import OwnScenario, Scenario, SharedScenario, Venue
from dsh_conformance.suite.startup import why_never_started
from dsh_conformance.system.signals import raise_if_interrupted
from dsh_conformance.trace import Record, Trace

MAX_DEADLINES = 3
"""After this many, a host that hangs is not waited for again."""


@dataclass
class Evidence:
    traces: dict[str, Trace] = field(default_factory=dict)
    overridden: dict[str, Row] = field(default_factory=dict)


def needs_pnpm(scenarios: Sequence[Scenario]) -> bool:
    return any(isinstance(s, OwnScenario) and s.needs_pnpm for s in scenarios)


def play(cell: Cell, settings: Settings, scenarios: Sequence[Scenario]) -> Evidence:
    return _Stage(cell, settings).play([s for s in scenarios if s.live or not settings.live])


class _Stage:
    def __init__(self, cell: Cell, settings: Settings) -> None:
        self._cell = cell
        self._settings = settings
        self._evidence = Evidence()

    def play(self, scenarios: list[Scenario]) -> Evidence:
        own = [scenario for scenario in scenarios if isinstance(scenario, OwnScenario)]
        lanes: dict[object, list[SharedScenario]] = {}
        for scenario in scenarios:
            if isinstance(scenario, SharedScenario):
                lanes.setdefault((scenario.venue, scenario.lane), []).append(scenario)
        launches = [
            *(partial(self._play_own, scenario) for scenario in own if scenario.slow),
            # The last lanes restart their hosts, which makes them the longest.
            *(partial(self._play_shared, lane) for lane in reversed(lanes.values())),
            *(partial(self._play_own, scenario) for scenario in own if not scenario.slow),
        ]
        # A boot keeps one core busy; the extra threads are for the launches that mostly wait.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8) + 3) as pool:
            for launch in [pool.submit(launch) for launch in launches]:
                launch.result()
        return self._evidence

    def _play_own(self, scenario: OwnScenario) -> None:
        if scenario.needs_host and (cause := why_never_started(self._evidence.traces)):
            return self._give_up([scenario], NeverStartedError(cause))
        with Rig(self._cell, self._settings, scenario.name) as rig:
            self._attempt(rig, partial(scenario.play, rig))
            self._evidence.traces[scenario.name] = rig.recorder.trace(scenario.name)

    def _play_shared(self, scenarios: list[SharedScenario]) -> None:
        """A scenario that fails may have spoilt its host, so the rest get a new one."""
        remaining, deadlines = sorted(scenarios, key=lambda scenario: not scenario.early), 0
        while remaining and deadlines < MAX_DEADLINES:
            if cause := why_never_started(self._evidence.traces):
                return self._give_up(remaining, NeverStartedError(cause))
            with Rig(self._cell, self._settings, "shared", live=self._settings.live) as rig:
                try:
                    venue = remaining[0].venue(rig)
                except ScenarioError as error:
                    return self._give_up(remaining, type(error)(rig.redactor.text(str(error))))
                boot = (0, rig.recorder.offset())
                failure = None
                while remaining and failure is None:
                    failure = self._play_in(rig, venue, remaining.pop(0), boot)
                deadlines += isinstance(failure, DeadlineError)
        self._give_up(remaining, DeadlineError("not tried: the host hung in earlier scenarios"))

    def _play_in(
        self, rig: Rig, venue: Venue, scenario: SharedScenario, boot: tuple[int, int]
    ) -> ScenarioError | None:
        recorder = rig.recorder
        began = recorder.offset()
        failure = self._attempt(rig, partial(scenario.play, venue))
        trace = recorder.trace(scenario.name, boot, (began, recorder.offset()))
        self._evidence.traces[scenario.name] = trace
        try:
            if failure is None:
                venue.reset()
        except ScenarioError as error:
            return error
        return failure

    def _attempt(self, rig: Rig, play: Callable[[], None]) -> ScenarioError | None:
        failure = None
        try:
            play()
        except NotApplicable as absence:
            rig.note("scenario/skipped", error=str(absence))
        except ScenarioError as error:
            failure = error
        raise_if_interrupted()
        if failure is None:
            rig.note("scenario/finished")
        else:
            rig.note("scenario/failed", **_failure_fields(failure))
        self._evidence.overridden |= {row["id"]: row for row in rig.overridden}
        return failure

    def _give_up(self, scenarios: Sequence[Scenario], failure: ScenarioError) -> None:
        failed = Record(0, 0, "scenario/failed", _failure_fields(failure))
        self._evidence.traces |= {s.name: Trace(s.name, (failed,)) for s in scenarios}


def _failure_fields(failure: ScenarioError) -> dict[str, object]:
    return {"error": str(failure), "neverStarted": isinstance(failure, NeverStartedError)}
