"""Boots some of the user's plugins together, takes a turn and opens the web UI."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from dsh_conformance.engine.job import CellWork
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.model import ANSWER, Reply, ToolCall
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.plugin import tour
from dsh_conformance.suites.plugin.evidence import inactive
from dsh_conformance.suites.plugin.names import PageStep, Step
from dsh_conformance.suites.plugin.steps import step
from dsh_conformance.suites.upgrade.copies import ProfileCopy
from dsh_conformance.toolchain import browser
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings

TOGETHER = "together"
Stage = Literal["boot", "load", "turn", "page"]
_GATE = re.compile(r"Plugin (\S+)@\S+ is incompatible with dsh .*?\}")
_VOLATILE = re.compile(r"[0-9a-f]{8}[0-9a-f-]*|\d+")


@dataclass(frozen=True)
class Trouble:
    stage: Stage
    cause: str

    @property
    def kind(self) -> tuple[Stage, str]:
        """What is the same in every set that has this trouble."""
        return self.stage, _VOLATILE.sub("#", self.cause) if self.stage == "load" else ""


@dataclass(frozen=True)
class Together:
    copy: ProfileCopy
    with_browser: bool
    needs_pnpm = False

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None:
        everyone = list(self.copy.members)
        cells[0].keep(try_set(self.copy, everyone, cells[0].cell, settings, self.with_browser))


def try_set(
    copy: ProfileCopy, members: Sequence[str], cell: Cell, settings: Settings, with_browser: bool
) -> Trace:
    """A stall counts only if it comes again, since the machine can cause one too."""
    trace = _try_once(copy, members, cell, settings, with_browser)
    if trace.first("scenario/failed", deadline=True):
        return _try_once(copy, members, cell, settings, with_browser)
    return trace


def _try_once(
    copy: ProfileCopy, members: Sequence[str], cell: Cell, settings: Settings, with_browser: bool
) -> Trace:
    plugins = [copy.members[name].plugin for name in members]
    opens_the_page = with_browser and copy.kind == "web"
    with open_testbed(cell, settings, f"the profile {copy.name}") as bed:
        harness = Harness(bed, copy.kind)
        needs_page_code = opens_the_page or any(each.uses_client_modules for each in plugins)
        harness.change_setup(builds_browser_code=copy.kind == "headless" or needs_page_code)
        harness.companions = plugins

        def play() -> None:
            tour.furnish(harness)
            copy.furnish(harness)
            copy.fill(harness, members)
            try:
                _use(harness, opens_the_page)
            finally:
                harness.kill()
                _note_members(harness, plugins)

        return tour.record(harness, TOGETHER, play)


def _use(harness: Harness, opens_the_page: bool) -> None:
    harness.note("tour/begin", step=Step.BOOT)
    harness.settle()
    read = Reply(ToolCall("read", {"file_path": "README.md"}))
    step(harness, Step.BUILTIN_TOOL, "Read the README", read, ANSWER)
    step(harness, Step.TEXT, "And then?")
    if opens_the_page:
        harness.note("tour/begin", step=PageStep.START)
        browser.install()
        harness.new_page().open()


def _note_members(harness: Harness, plugins: Sequence[Plugin]) -> None:
    said = "".join(process.stderr for process in harness.bed.launcher.processes)
    gated = {found[1]: found[0] for found in _GATE.finditer(said)}
    loaded = []
    for plugin in plugins:
        if refusal := next((gated[name] for name in plugin.packages if name in gated), None):
            harness.note("upgrade/skipped", plugin=plugin.name, error=refusal)
        else:
            loaded.append(plugin)
    rows = [row for plugin in loaded for row in plugin.rows]
    harness.note("upgrade/members", names=[plugin.name for plugin in loaded], rows=rows)


def why_unjudged(trace: Trace) -> str | None:
    failures = (
        each for each in trace.all("scenario/failed") if each["byTool"] or each["pastLimit"]
    )
    return next((each["error"] for each in failures), None if trace.has_ended else "it did not run")


def troubles(trace: Trace) -> list[Trouble]:
    """In the order in which a user would meet them."""
    found = []
    members, rows = trace.first("upgrade/members"), trace.first("watch/rows")
    own_rows = members["rows"] if members else []
    failure = None if why_unjudged(trace) else trace.first("scenario/failed")
    failed = [f for f in trace.all("watch/fiber", state="failed") if f["error"]]
    if failure and not trace.first("host/ready"):
        return [Trouble("boot", failure["error"])]
    found += [Trouble("load", fiber["error"]) for fiber in failed]
    lost = set(inactive(own_rows, rows)) - {fiber["row"] for fiber in failed} if rows else ()
    found += [Trouble("load", f"the row {row} does not become active") for row in sorted(lost)]
    for row in dict.fromkeys(row for row in own_rows if own_rows.count(row) > 1):
        found.append(
            Trouble("load", f"two plugins insert the row {row}, so one displaces the other")
        )
    for turn in trace.all("tour/turn"):
        if turn["reason"] != "completed":
            found.append(Trouble("turn", turn["error"] or f"a turn ends as {turn['reason']}"))
    found += [Trouble("page", each["error"]) for each in trace.all("page/opened", started=False)]
    if failure:
        is_in_the_page = trace.first("tour/begin", step=PageStep.START)
        found.append(Trouble("page" if is_in_the_page else "turn", failure["error"]))
    return list(dict.fromkeys(found))
