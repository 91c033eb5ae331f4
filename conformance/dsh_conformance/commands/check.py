"""``dsh-conformance check``"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from dsh_conformance.commands import planning
from dsh_conformance.console import counted, tell
from dsh_conformance.engine import matrix
from dsh_conformance.engine.job import Workers
from dsh_conformance.engine.runner import run_jobs
from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.plugins.listing import Selection
from dsh_conformance.report import regressions, store
from dsh_conformance.report.model import Details, Report
from dsh_conformance.suites.plugin.suite import PluginSuite
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.toolchain import engines, specs
from dsh_conformance.toolchain.confinement import confinement_for


def check(
    selection: Selection,
    dsh: Sequence[str],
    nodes: Sequence[str],
    options: planning.Options,
    *,
    workers: Workers,
    out: Path,
    baseline: Path | None = None,
) -> tuple[Report, Details]:
    """Of many plugins it returns a summary of the report, and no details."""
    plugins = selection.specs()
    if options.config_file and selection.is_many:
        raise UsageError("--config is for one plugin; each of several brings its own file")
    node_choice = matrix.nodes(nodes, lambda hosts: [engines.one_node_for(hosts)])
    hosts = partial(matrix.install, specs.parse_dsh(dsh), node_choice, options.settings)
    stored = _baseline(baseline) if baseline else None
    replaces_baseline = (
        baseline is not None and store.folder_of(baseline).resolve() == out.resolve()
    )
    if replaces_baseline and selection.is_many:
        raise UsageError("the check would replace its own --baseline; choose another --out")
    details: Details = {}
    with store.ReportFolder(out) as folder:
        confinement_for(options.settings, foreign_code=True)
        if selection.is_many:
            from dsh_conformance.commands.sweep import Sweep

            report = Sweep(plugins, options, hosts(), folder, stored).run(workers)
        else:
            with Throwaway() as workspace:
                run = planning.plan(plugins[0], options, hosts, workspace)
                tell(
                    f"Checking {run.report.subject} in {counted(len(run.report.cells), 'cell')} ..."
                )
                # If the baseline is about to be replaced, it must survive a check that is cut short.
                traced = run_jobs(run, workers, PluginSuite, None if replaces_baseline else folder)
            report, details = traced.report, run.details()
            changes = regressions.changes_of(report.cells, stored)
            report.changes = changes if stored and stored.was_used else None
            folder.write(traced)
    if stored and plugins and not stored.was_used and not selection.shard:
        raise HarnessError(f"the baseline {baseline} has none of these plugins")
    return report, details


def _baseline(directory: Path) -> regressions.Baseline:
    report = store.finished(directory)
    if report.kind != "check":
        raise UsageError(f"the baseline {directory} is not a report of check")
    return regressions.Baseline(report.cells)
