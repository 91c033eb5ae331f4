"""The control: the tour without the plugin, and then the canary."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from dsh_conformance import fingerprints
from dsh_conformance.errors import HostGoneError, RefusedError, UsageError
from dsh_conformance.launch.harness import Harness
from dsh_conformance.model import ANSWER, Reply, ToolCall
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.plugins.reading import read_bundled
from dsh_conformance.protocol import actions, trace
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.plugin import tour
from dsh_conformance.suites.plugin.names import CANARY, CONTROL, PAGE_CONTROL, Step
from dsh_conformance.suites.plugin.sensors import blind_in_the_page, blind_sensors
from dsh_conformance.suites.plugin.stalls import stalls_in
from dsh_conformance.suites.plugin.steps import step
from dsh_conformance.system.folders import publish
from dsh_conformance.toolchain import cache, syntax
from dsh_conformance.toolchain.cell import Cell


def play(harness: Harness, add_companions: Callable[[Harness], None]) -> dict[str, Trace]:
    def take_the_tour() -> None:
        add_companions(harness)
        tour.take(harness, None)
        harness.add_subject(read_bundled("fixtures/sensor-test"))
        tour.reopen(harness)
        harness.note("host/events", names=sorted(syntax.dispatched_events(harness.bed.cell.dsh)))

    traces = {CONTROL: tour.record(harness, CONTROL, take_the_tour)}
    if traces[CONTROL].is_finished:
        traces[CANARY] = tour.record(harness, CANARY, partial(_let_the_canary_misbehave, harness))
    harness.kill()
    return traces


def _let_the_canary_misbehave(harness: Harness) -> None:
    with suppress(RefusedError):  # a host that lacks a service still shows the other sensors
        step(harness, Step.CANARY, "sensor-test-misbehave", Reply(ToolCall("sensor-test")), ANSWER)
    with suppress(RefusedError):
        harness.command("/sensor-test")
    harness.host.call(actions.WatchReport())
    with suppress(HostGoneError, RefusedError):
        step(harness, Step.CANARY, "sensor-test-reject")


class StoredControl:
    """A sound control is kept for later checks. Any other could hide a plugin's fault for good."""

    def __init__(self, cell: Cell, companions: Sequence[Plugin], *conditions: object) -> None:
        """``conditions`` are all else that the control's traces depend on."""
        tarballs = [
            hashlib.sha256(Path(str(each.tarball)).read_bytes()).digest() for each in companions
        ]
        parts = [cell, tarballs, *conditions, fingerprints.whole_tool()]
        key = hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:32]
        self._path = cache.scratch("controls") / key
        # What was given by its path may have changed since.
        self._can_be_kept = not cell.dsh.is_local and cell.node.source != "path"

    def load(self) -> dict[str, Trace] | None:
        with suppress(OSError, UsageError):
            return trace.decode(self._path.read_bytes()) if self._can_be_kept else None
        return None

    def offer(self, traces: dict[str, Trace]) -> None:
        is_sound = (
            _page_is_sound(traces[PAGE_CONTROL]) if PAGE_CONTROL in traces else _is_sound(traces)
        )
        if self._can_be_kept and is_sound:
            publish(self._path, trace.encode(traces.values()))


def _is_sound(traces: dict[str, Trace]) -> bool:
    control = traces[CONTROL]
    if not control.is_finished or stalls_in(control) or blind_sensors(control, traces[CANARY]):
        return False
    may_fail = (Step.MODEL_FAILURE, Step.IMAGE)
    turns = [turn for turn in control.all("tour/turn") if turn["step"] not in may_fail]
    compacted = control.first("command/result", command="compact", result="threw") is None
    return compacted and all(turn["reason"] == "completed" for turn in turns)


def _page_is_sound(control: Trace) -> bool:
    takes_a_turn = control.first("page/turn", shown=True) and not control.first(
        "page/composer", covered=True
    )
    return bool(control.is_finished and takes_a_turn and not blind_in_the_page(control))
