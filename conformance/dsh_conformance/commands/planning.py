"""Packs a plugin, and makes the jobs that check it."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

import msgspec

from dsh_conformance import fingerprints
from dsh_conformance.engine import matrix
from dsh_conformance.engine.job import Job, PlannedCell
from dsh_conformance.engine.runner import Run
from dsh_conformance.errors import UsageError
from dsh_conformance.launch.boot import ProfileName
from dsh_conformance.plugins.packing import local_path, pack
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.redaction import Redactor
from dsh_conformance.report.model import Report
from dsh_conformance.suites.plugin import config
from dsh_conformance.suites.plugin.config import Config
from dsh_conformance.suites.plugin.play import PluginScenarios, by_role
from dsh_conformance.suites.plugin.suite import RULES, is_chosen
from dsh_conformance.toolchain.settings import Settings
from dsh_conformance.versions import order


@dataclass(frozen=True)
class Options:
    settings: Settings
    config_file: Path | None = None
    profile: ProfileName | None = None
    with_browser: bool = True
    only: Sequence[str] = ()
    strict: bool = False

    def words(self, spec: str) -> list[str]:
        """Those of the command that checks this plugin again."""
        words = ["check", str(local_path(spec) or spec)]
        if self.config_file:
            words += ["--config", str(self.config_file.absolute())]
        if self.profile:
            words += ["--profile", self.profile]
        if not self.with_browser:
            words.append("--no-browser")
        words += [word for each in self.only for word in ("--only", each)]
        if self.strict:
            words.append("--strict")
        if self.settings.unconfined:
            words.append("--unconfined")
        return words


def shown(spec: str) -> str:
    return Redactor().line(str(local_path(spec) or spec))


def plan(spec: str, options: Options, hosts: Callable[[], matrix.Matrix], workspace: Path) -> Run:
    """The hosts are asked for last, so that a bad plugin or config costs no download."""
    chosen, base = _configuration(spec, options.config_file)
    chosen = _narrowed(chosen, options)
    companions = [str(base / c) if c.startswith(".") else c for c in chosen.companions]
    subject, *others = packed = _pack_all([spec, *companions], workspace, options.settings)
    subject = _with_rows_of(chosen, subject)
    _require_row(subject, chosen)
    cells = hosts()
    run = Run(unjudged_report(spec, f"{subject.name}@{subject.version}", options, cells), [])
    tarballs = [hashlib.sha256(Path(str(p.tarball)).read_bytes()).digest() for p in packed]
    inputs = [tarballs, chosen, options.words(spec), repr(options.settings), cells.planned]
    encoded = msgspec.msgpack.encode([*inputs, fingerprints.whole_tool()])
    run.report.inputs = hashlib.sha256(encoded).hexdigest()[:32]
    plugins, scenarios = by_role(subject, others), PluginScenarios(chosen)
    for same_node in _hosts_by_node(cells):
        for host, newer in zip_longest(same_node, same_node[1:]):
            pair = (host, newer) if newer else (host,)
            run.jobs.append(Job(pair, plugins, scenarios, options.settings))
    return run


def _narrowed(chosen: Config, options: Options) -> Config:
    """Without the scenarios and the browser that the options leave out."""
    ids = _ids_of(chosen)
    for name in options.only:
        _require_known(name, [*ids, *(each.partition(".")[0] for each in ids)], "--only")
    scenarios = [
        each for each in chosen.scenario if is_chosen(f"scenario.{each.name}", options.only)
    ]
    wanted = [each for each in ids if is_chosen(each, options.only)]
    needs_the_page = any(each.startswith("browser.") for each in wanted) or any(
        each.uses_the_page for each in scenarios
    )
    return msgspec.structs.replace(
        chosen,
        profile=options.profile or chosen.profile,
        browser=chosen.browser and options.with_browser and needs_the_page,
        scenario=scenarios,
    )


def _ids_of(chosen: Config) -> list[str]:
    return [rule.id for rule in RULES] + [f"scenario.{each.name}" for each in chosen.scenario]


def _require_known(name: str, known: list[str], where: object) -> None:
    if name not in known:
        (nearest,) = get_close_matches(name, known, n=1, cutoff=0)
        raise UsageError(f"{where}: no check has the id {name}; did you mean {nearest}?")


def unjudged_report(spec: str, subject: str, options: Options, cells: matrix.Matrix) -> Report:
    report = deepcopy(cells).report("check", subject=subject)
    report.strict = options.strict
    for cell in report.cells:
        cell.subject, cell.spec, cell.only = subject, shown(spec), list(options.only)
    for same_node in _hosts_by_node(cells):
        command = matrix.command_line(options.words(spec), same_node)
        for host in same_node:
            cell = report.cells[host.index]
            cell.command, cell.group = command, hashlib.sha256(command.encode()).hexdigest()[:8]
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
    for accepted in loaded.accept:
        _require_known(accepted.id, _ids_of(loaded), path)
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
