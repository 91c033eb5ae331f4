"""``dsh-conformance check``"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import get_close_matches
from pathlib import Path

import msgspec

from dsh_conformance.check import config, judge
from dsh_conformance.check.checks import CHECKS
from dsh_conformance.check.config import Config
from dsh_conformance.check.packing import local_path, pack
from dsh_conformance.check.plan import Trial
from dsh_conformance.check.tarball import Packed
from dsh_conformance.console import tell
from dsh_conformance.errors import UsageError
from dsh_conformance.hosts import cache, specs
from dsh_conformance.hosts.provision import provision, with_confinement
from dsh_conformance.launch.settings import Settings
from dsh_conformance.report import store
from dsh_conformance.report.model import Report
from dsh_conformance.suite import matrix
from dsh_conformance.suite.plan import Plan
from dsh_conformance.system.folders import Throwaway
from dsh_conformance.versions import known


def check(
    plugin: str,
    dsh: Sequence[str],
    nodes: Sequence[str],
    *,
    config_file: Path | None,
    settings: Settings,
    workers: int | None,
    out: Path,
) -> Report:
    chosen, base = _configuration(plugin, config_file)
    dsh_specs, node_specs = specs.parse_dsh(dsh), specs.parse_nodes(nodes or [known().tool_node])
    folder = store.ReportFolder(out)
    companions = [str(base / c) if c.startswith(".") else c for c in chosen.companions]
    confined = with_confinement(settings)
    with Throwaway() as temp:
        with ThreadPoolExecutor() as pool:
            all_specs = enumerate([plugin, *companions])
            packing = pool.map(lambda each: pack(each[1], temp / str(each[0]), confined), all_specs)
            # While npm packs: this import alone takes half as long.
            from dsh_conformance.suite import runner

            packed, *packed_companions = packing
        _require_row(packed, chosen)
        slots = matrix.install(dsh_specs, node_specs)
        provision(settings, pnpm=True)
        words = [str(local_path(plugin) or plugin)]
        words += ["--config", str(config_file.absolute())] if config_file else []
        words += ["--unconfined"] if settings.unconfined else []
        evidence = matrix.unfinished(slots, "check", words, f"{packed.name}@{packed.version}")
        folder.begin(evidence.report)

        tell(f"Checking {evidence.report.subject} in {len(slots)} cells ...")
        trial = msgspec.to_builtins(Trial(packed, packed_companions, chosen))
        plan = Plan([slot.planned for slot in slots if slot.planned], [], settings, trial)
        checks = [*CHECKS, *(judge.story_check(story.name) for story in chosen.scenario)]
        promises = {each.id: each.promise for each in checks}
        runner.fill(slots, plan, runner.Workers(workers), promises, evidence)
    for cell in evidence.report.cells:
        if cell.traces:
            traces = evidence.traces_of(cell)
            cell.status, cell.reason = judge.status(cell.node, traces, cell.results)
            cell.reach = judge.reach(cell.dsh, traces)
    if any(cell.status == "error" for cell in evidence.report.cells):
        cache.rule_out_damage()
    folder.write(evidence)
    return evidence.report


def _configuration(plugin: str, path: Path | None) -> tuple[Config, Path]:
    """With the directory that its relative paths start from."""
    if path is None:
        directory = local_path(plugin)
        if directory is None or not (directory / config.FILE).is_file():
            return Config(), Path.cwd()
        path = directory / config.FILE
    loaded = config.load(path)
    ids = [each.id for each in CHECKS] + [f"scenario.{story.name}" for story in loaded.scenario]
    for accepted in loaded.accept:
        if accepted.id not in ids:
            (nearest,) = get_close_matches(accepted.id, ids, n=1, cutoff=0)
            raise UsageError(f"{path}: no check has the id {accepted.id}; did you mean {nearest}?")
    return loaded, path.parent.absolute()


def _require_row(plugin: Packed, chosen: Config) -> None:
    if chosen.row and plugin.rows and chosen.row not in plugin.rows:
        raise UsageError(f"`row` must be one of {', '.join(plugin.rows)}")
