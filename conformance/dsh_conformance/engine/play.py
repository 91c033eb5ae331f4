"""Plays scenarios on a cell, in as few launches as they allow."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from dsh_conformance.engine.job import CellWork
from dsh_conformance.engine.recording import attempt, failure_fields
from dsh_conformance.engine.scenario import OwnScenario, Scenario, SharedHost, SharedScenario
from dsh_conformance.errors import DeadlineError, NeverStartedError, ScenarioError
from dsh_conformance.launch.testbed import Testbed, open_testbed
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.toolchain.settings import Settings

MAX_DEADLINES = 3
"""After this many, a host that hangs is not waited for again."""


def play_scenarios(
    work: CellWork, scenarios: Sequence[Scenario], plugins: Mapping[str, Plugin], settings: Settings
) -> None:
    playable = [scenario for scenario in scenarios if scenario.live or not settings.live]
    try:
        _Player(work, plugins, settings).play(playable)
    finally:
        work.traces = {s.name: work.traces[s.name] for s in playable if s.name in work.traces}


def host_started(traces: Mapping[str, Trace]) -> bool:
    return any(trace.first("host/ready") for trace in list(traces.values()))


def why_never_started(traces: Mapping[str, Trace]) -> str | None:
    """The cause, if the host was launched and not once got as far as running the probe."""
    failures = (t.first("scenario/failed", neverStarted=True) for t in list(traces.values()))
    failure = next(filter(None, failures), None)
    return str(failure["error"]) if failure and not host_started(traces) else None


class _Player:
    def __init__(self, work: CellWork, plugins: Mapping[str, Plugin], settings: Settings) -> None:
        self._work, self._plugins, self._settings = work, plugins, settings

    def play(self, scenarios: list[Scenario]) -> None:
        own = [scenario for scenario in scenarios if isinstance(scenario, OwnScenario)]
        groups: dict[object, list[SharedScenario]] = {}
        for scenario in scenarios:
            if isinstance(scenario, SharedScenario):
                groups.setdefault((scenario.make_host, scenario.group), []).append(scenario)
        launches = [
            *(partial(self._play_own, scenario) for scenario in own if scenario.slow),
            # The last groups restart their hosts, which makes them the longest.
            *(partial(self._play_shared, group) for group in reversed(groups.values())),
            *(partial(self._play_own, scenario) for scenario in own if not scenario.slow),
        ]
        # A boot keeps one core busy; the extra threads are for the launches that mostly wait.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8) + 3) as pool:
            for launch in [pool.submit(launch) for launch in launches]:
                launch.result()

    @contextmanager
    def _testbed(self, name: str, *, live: bool = False) -> Iterator[Testbed]:
        with open_testbed(self._work.cell, self._settings, name, self._plugins, live=live) as bed:
            yield bed
            self._work.overridden.update(bed.overridden)

    def _play_own(self, scenario: OwnScenario) -> None:
        if scenario.needs_host and (cause := why_never_started(self._work.traces)):
            return self._give_up([scenario], NeverStartedError(cause))
        with self._testbed(scenario.name) as bed:
            attempt(bed, partial(scenario.play, bed))
            self._work.keep(bed.recorder.trace(scenario.name))

    def _play_shared(self, scenarios: list[SharedScenario]) -> None:
        """A scenario that fails may have spoilt its host, so the rest get a new one."""
        remaining, deadlines = sorted(scenarios, key=lambda scenario: not scenario.early), 0
        while remaining and deadlines < MAX_DEADLINES:
            if cause := why_never_started(self._work.traces):
                return self._give_up(remaining, NeverStartedError(cause))
            with self._testbed("shared", live=self._settings.live) as bed:
                try:
                    host = remaining[0].make_host(bed)
                except ScenarioError as error:
                    bed.require_disk_space()
                    return self._give_up(
                        remaining, type(error)(bed.recorder.redactor.text(str(error)))
                    )
                boot = (0, bed.recorder.offset())
                failure = None
                while remaining and failure is None:
                    failure = self._play_in(bed, host, remaining.pop(0), boot)
                if isinstance(failure, DeadlineError):
                    deadlines += 1
        self._give_up(remaining, DeadlineError("not tried: the host hung in earlier scenarios"))

    def _play_in(
        self, bed: Testbed, host: SharedHost, scenario: SharedScenario, boot: tuple[int, int]
    ) -> Exception | None:
        began = bed.recorder.offset()
        failure = attempt(bed, partial(scenario.play, host))
        self._work.keep(bed.recorder.trace(scenario.name, boot, (began, bed.recorder.offset())))
        try:
            if failure is None:
                host.reset()
        except ScenarioError as error:
            return error
        return failure

    def _give_up(self, scenarios: Sequence[Scenario], failure: ScenarioError) -> None:
        for scenario in scenarios:
            self._work.keep(
                Trace(scenario.name).with_record("scenario/failed", **failure_fields(failure))
            )
