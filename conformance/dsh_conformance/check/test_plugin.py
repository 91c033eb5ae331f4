"""A check as pytest sees it: one test for each Node, since the hosts on it are compared."""

import msgspec
import pytest

from dsh_conformance import trace
from dsh_conformance.check import stage
from dsh_conformance.check.judge import judge_hosts
from dsh_conformance.check.plan import Trial
from dsh_conformance.hosts.provision import provision, with_confinement
from dsh_conformance.launch import sources
from dsh_conformance.suite.plan import CellEvidence, Plan, PlannedCell
from dsh_conformance.suite.worker import installed, send
from dsh_conformance.versions import order


def test_plugin(hosts: list[PlannedCell], plan: Plan, request: pytest.FixtureRequest) -> None:
    cells = sorted(((p.key, installed(p)) for p in hosts), key=lambda c: order(c[1].dsh.version))
    trial = msgspec.convert(plan.trial, Trial)
    settings = provision(with_confinement(plan.settings), pnpm=True)
    played = stage.play([cell for _, cell in cells], settings, trial)
    saved = [trace.encode(each.traces.values()) for each in played]
    versions = [cell.dsh.version for _, cell in cells]
    judged = judge_hosts(list(zip(versions, map(trace.decode, saved), strict=True)))
    for (key, cell), each, data, results in zip(cells, played, saved, judged, strict=True):
        overrides = list({row["id"]: row for row in each.overridden}.values())
        packages = sources.package_versions(cell.dsh)
        send(request, key, CellEvidence(data, packages, overrides, settings.confinement.name))
        for result in results:
            send(request, key, result)
    assert all(result.expected for results in judged for result in results)
