"""Checks many plugins. Each is packed when it is due, and forgotten once its report is on disk."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from threading import Lock

from dsh_conformance.commands import planning
from dsh_conformance.console import counted, tell
from dsh_conformance.engine.distribute import distribute
from dsh_conformance.engine.job import Job, Played, Workers
from dsh_conformance.engine.matrix import Matrix
from dsh_conformance.engine.runner import Run, conclude, rule_out_damage
from dsh_conformance.errors import HarnessError, UsageError, unexpected
from dsh_conformance.redaction import Redactor
from dsh_conformance.report import regressions, store, sweep
from dsh_conformance.report.model import Report
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.plugin.suite import PluginSuite
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.system.signals import raise_if_interrupted
from dsh_conformance.toolchain.digest import host_digest


@dataclass
class _Plugin:
    spec: str
    page: str
    lock: Lock = field(default_factory=Lock)
    """The jobs of one plugin go to several workers, each of which asks in a thread of its own."""
    workspace: Throwaway | None = None
    run: Run | None = None
    is_done: bool = False


class Sweep:
    def __init__(
        self,
        specs: list[str],
        options: planning.Options,
        hosts: Matrix,
        folder: store.ReportFolder,
        baseline: regressions.Baseline | None,
    ) -> None:
        pages = {sweep.page_for(planning.shown(spec)): spec for spec in specs}
        self._plugins = [_Plugin(spec, page) for page, spec in pages.items()]
        self._options, self._hosts, self._folder, self._baseline = options, hosts, folder, baseline
        self._done = count(1)
        self._head = Matrix().report("check", subject=None)
        self._head.date = folder.interrupted_at or self._head.date
        self._head.plugins, self._head.strict = len(self._plugins), options.strict
        local = (each for each in hosts.planned if each.registry is None)
        self._digests = [host_digest(each.install(options.settings)) for each in local]

    def run(self, workers: Workers) -> Report:
        """Returns the summary of the report."""
        self._folder.save_unfinished(TracedReport(self._head))
        hosts = len(self._hosts.planned)
        tell(f"Checking {counted(len(self._plugins), 'plugin')} on {counted(hosts, 'host')} ...")
        try:
            trouble = distribute(len(self._plugins) * hosts, self._make, workers, self._receive)
            left = [plugin for plugin in self._plugins if not plugin.is_done]
            for plugin in left:
                if plugin.run:
                    self._judge(plugin, plugin.run, trouble)
                else:
                    self._give_up(plugin, trouble)
        finally:
            for plugin in self._plugins:
                _forget(plugin)
        self._head.complete = not left
        summary = sweep.write(self._folder, self._head, [each.page for each in self._plugins])
        rule_out_damage(summary)
        return summary

    def _make(self, number: int) -> Job | None:
        place, host = divmod(number, len(self._hosts.planned))
        plugin = self._plugins[place]
        with plugin.lock:
            if plugin.run is None and not plugin.is_done:
                self._prepare(plugin)
            return plugin.run.jobs[host] if plugin.run else None

    def _prepare(self, plugin: _Plugin) -> None:
        plugin.workspace = Throwaway()
        try:
            run = planning.plan(
                plugin.spec, self._options, lambda: self._hosts, plugin.workspace.path
            )
        except Exception as error:  # whatever it is, it costs only this plugin's row
            raise_if_interrupted()
            is_foreseen = isinstance(error, HarnessError | OSError)
            return self._give_up(plugin, str(error) if is_foreseen else unexpected(error))
        inputs = repr([run.report.inputs, self._head.date, self._digests])
        run.report.inputs = hashlib.sha256(inputs.encode()).hexdigest()[:32]
        if earlier := self._of_the_interrupted_sweep(plugin, run.report):
            return self._finish(plugin, earlier, ", from before the interruption")
        plugin.run = run

    def _of_the_interrupted_sweep(self, plugin: _Plugin, due: Report) -> TracedReport | None:
        with suppress(UsageError):
            earlier = store.load(self._folder.directory / plugin.page)
            was_judged = all(cell.status != "error" for cell in earlier.report.cells)
            if earlier.report.inputs == due.inputs and was_judged:
                return earlier
        return None

    def _receive(self, number: int, played: Played | None) -> None:
        plugin = self._plugins[number // len(self._hosts.planned)]
        if played and (run := plugin.run):
            run.played[played.index] = played
            if len(run.played) == len(run.jobs):
                self._judge(plugin, run, "")

    def _judge(self, plugin: _Plugin, run: Run, trouble: str) -> None:
        traced = run.traced(trouble)
        with store.ReportFolder(self._folder.directory / plugin.page) as folder:
            conclude(traced, PluginSuite, folder)
        self._finish(plugin, traced)

    def _give_up(self, plugin: _Plugin, reason: str) -> None:
        subject = planning.shown(plugin.spec)
        report = planning.unjudged_report(plugin.spec, subject, self._options, self._hosts)
        for planned in self._hosts.planned:
            report.cells[planned.index].reason = Redactor().text(reason)
        report.complete, report.inputs = True, "none"
        self._finish(plugin, TracedReport(report))

    def _finish(self, plugin: _Plugin, traced: TracedReport, remark: str = "") -> None:
        report = traced.report
        report.changes = regressions.changes_of(report.cells, self._baseline)
        with store.ReportFolder(self._folder.directory / plugin.page) as folder:
            folder.write(traced)
        plugin.is_done = True
        _forget(plugin)
        statuses = ", ".join(f"{cell.status} on {cell.dsh}" for cell in report.cells)
        tell(f"[{next(self._done)}/{len(self._plugins)}] {report.subject}: {statuses}{remark}")


def _forget(plugin: _Plugin) -> None:
    if workspace := plugin.workspace:
        plugin.workspace = plugin.run = None
        workspace.remove()
