"""Hosts that are broken in one spot, as `fixtures/broken-hosts` describes them."""

import tomllib
from dataclasses import dataclass
from itertools import zip_longest

from dsh_conformance.engine.job import CellWork
from dsh_conformance.engine.play import play_scenarios
from dsh_conformance.suites.run.catalog import AREAS, CONTRACTS, SCENARIOS
from dsh_conformance.toolchain import npm, tree
from dsh_conformance.toolchain.cell import Cell
from dsh_conformance.toolchain.settings import Settings
from support.command import NEWEST, REPOSITORY
from support.hosts import real_cell
from support.judging import verdict_of


@dataclass(frozen=True)
class Break:
    name: str
    fails: list[str]
    package: str
    old: str
    new: str
    file: str = "lib/index.js"
    dsh: str = NEWEST
    apart: bool = False
    """It spoils so much that it cannot share a boot with the breaks of other areas."""
    boot: str = ""
    """Breaks with the same name here share a boot, although they are of one area."""

    @property
    def edit(self):
        return self.package, self.old, self.new, self.file


def _read(path):
    tables = tomllib.loads(path.read_text())
    return [
        Break(
            f"{path.stem}/{name}",
            **table | {"fails": [_whole_id(path.stem, id_) for id_ in table.get("fails", [name])]},
        )
        for name, table in tables.items()
    ]


def _whole_id(area, id_):
    return id_ if "." in id_ else f"{area}.{id_}"


FOLDER = REPOSITORY / "fixtures/broken-hosts"
EXCEPTIONS = tomllib.loads((FOLDER / "exceptions.toml").read_text())
BY_AREA = {p.stem: _read(p) for p in sorted(FOLDER.glob("*.toml")) if p.stem != "exceptions"}
BREAKS = {each.name: each for of_area in BY_AREA.values() for each in of_area}


def rounds():
    """Groups of breaks that share a boot: at most one of each area.

    The areas of the plugin API rely on a sound loop, so they do not share with those that break it.
    """
    of_the_loop = {area.name for area in AREAS if area.snapshot_kinds}
    groups = []
    for names in (BY_AREA.keys() - of_the_loop, BY_AREA.keys() & of_the_loop):
        sharing = [
            [b for b in BY_AREA[n] if not (b.apart or b.boot) and b.dsh == NEWEST]
            for n in sorted(names)
        ]
        groups += [list(filter(None, group)) for group in zip_longest(*sharing)]
    for boot in sorted({each.boot for each in BREAKS.values()} - {""}):
        groups.append([each for each in BREAKS.values() if each.boot == boot])
    return groups + [[each] for each in BREAKS.values() if each.apart and each.dsh == NEWEST]


def survivors(host, breaks):
    """What each contract that should have failed on the host with these breaks came to instead."""
    rules = [CONTRACTS[id_] for each in breaks for id_ in each.fails]
    scenarios = [
        SCENARIOS[name] for name in dict.fromkeys(n for rule in rules for n in rule.traces)
    ]
    work = CellWork(Cell(tree.read(host.directory, "directory"), real_cell().node))
    npm.install_pnpm(npm.pnpm_of(work.cell.dsh))
    try:
        for each in breaks:
            host.replace(*each.edit)
        play_scenarios(work, scenarios, {}, Settings(timeout=20))
    finally:
        host.restore()
    results = (verdict_of(rule, work.traces, breaks[0].dsh) for rule in rules)
    return {r.id: f"{r.verdict} {r.message}" for r in results if r.verdict != "fail"}
