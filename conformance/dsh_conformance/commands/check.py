"""``dsh-conformance check``"""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import get_close_matches
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

import msgspec

from dsh_conformance.console import tell
from dsh_conformance.engine import matrix
from dsh_conformance.engine.job import Job, PlannedCell, Workers
from dsh_conformance.engine.runner import run_jobs
from dsh_conformance.errors import UsageError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.plugins.packing import local_path, pack
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.report import store
from dsh_conformance.report.model import Report
from dsh_conformance.suites.plugin import config
from dsh_conformance.suites.plugin.config import Config
from dsh_conformance.suites.plugin.play import PluginScenarios, by_role
from dsh_conformance.suites.plugin.suite import RULES, PluginSuite
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.toolchain import engines, specs
from dsh_conformance.toolchain.confinement import confinement_for
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.versions import order


def check(
    plugin: str,
    dsh: Sequence[str],
    nodes: Sequence[str],
    *,
    config_file: Path | None,
    profile: ProfileName | None,
    with_browser: bool,
    settings: Settings,
    workers: Workers,
    out: Path,
) -> Report:
    chosen, base = _configuration(plugin, config_file)
    dsh_specs = specs.parse_dsh(dsh)
    node_choice = matrix.nodes(nodes, lambda hosts: [engines.one_node_for(hosts)])
    folder = store.ReportFolder(out)
    companions = [str(base / c) if c.startswith(".") else c for c in chosen.companions]
    words = ["check", str(local_path(plugin) or plugin)]
    if config_file:
        words += ["--config", str(config_file.absolute())]
    if profile:
        chosen = msgspec.structs.replace(chosen, profile=profile)
        words += ["--profile", profile]
    if not with_browser:
        chosen = msgspec.structs.replace(chosen, browser=False)
        words.append("--no-browser")
    if settings.unconfined:
        words.append("--unconfined")
    confinement_for(settings, foreign_code=True)
    with Throwaway() as workspace:
        subject, *packed_companions = _pack_all([plugin, *companions], workspace, settings)
        subject = _with_rows_of(chosen, subject)
        _require_row(subject, chosen)
        cells = matrix.install(dsh_specs, node_choice, settings)
        report = cells.report("check", subject=f"{subject.name}@{subject.version}")
        plugins, scenarios = by_role(subject, packed_companions), PluginScenarios(chosen)
        jobs = []
        for hosts in _hosts_by_node(cells):
            command = matrix.command_line(words, hosts)
            for host, newer in zip_longest(hosts, hosts[1:]):
                cell = report.cells[host.index]
                cell.command, cell.group = command, hashlib.sha256(command.encode()).hexdigest()[:8]
                jobs.append(Job((host, newer) if newer else (host,), plugins, scenarios, settings))
        tell(f"Checking {report.subject} in {len(report.cells)} cells ...")
        folder.write(run_jobs(report, jobs, workers, PluginSuite, folder))
    return report


def _pack_all(plugin_specs: list[str], workspace: Path, settings: Settings) -> list[Plugin]:
    with ThreadPoolExecutor() as pool:
        packing = [
            pool.submit(pack, spec, workspace / str(number), settings)
            for number, spec in enumerate(plugin_specs)
        ]
        import_module("pytest")  # while npm packs: the import alone takes half as long
        return [each.result() for each in packing]


def _hosts_by_node(cells: matrix.Matrix) -> list[list[PlannedCell]]:
    """The hosts on one Node are compared, and each is upgraded to the next."""
    groups: dict[str, list[PlannedCell]] = {}
    for planned in sorted(cells.planned, key=lambda each: order(cells.cells[each.index].dsh)):
        groups.setdefault(planned.node, []).append(planned)
    return list(groups.values())


def _configuration(plugin: str, path: Path | None) -> tuple[Config, Path]:
    """Returns the config, and the directory that its relative paths start from."""
    if path is None:
        directory = local_path(plugin)
        if directory is None or not (directory / config.FILE).is_file():
            return Config(), Path.cwd()
        path = directory / config.FILE
    loaded = config.load(path)
    ids = [rule.id for rule in RULES] + [f"scenario.{each.name}" for each in loaded.scenario]
    for accepted in loaded.accept:
        if accepted.id not in ids:
            (nearest,) = get_close_matches(accepted.id, ids, n=1, cutoff=0)
            raise UsageError(f"{path}: no check has the id {accepted.id}; did you mean {nearest}?")
    return loaded, path.parent.absolute()


def _with_rows_of(chosen: Config, plugin: Plugin) -> Plugin:
    if not chosen.rows:
        return plugin
    return msgspec.structs.replace(
        plugin,
        by_hand=msgspec.to_builtins(chosen.rows),
        rows=[*plugin.rows, *(row.id for row in chosen.rows)],
        modules=[*plugin.modules, *(row.name for row in chosen.rows)],
        patch_problem=None,
    )


def _require_row(plugin: Plugin, chosen: Config) -> None:
    if chosen.row and plugin.rows and chosen.row not in plugin.rows:
        raise UsageError(f"`row` must be one of {', '.join(plugin.rows)}")
