"""``dsh-conformance report``: joins reports, and judges their traces again with no host."""

from collections.abc import Sequence
from pathlib import Path

from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.judge import evidence_of, with_results
from dsh_conformance.engine.rejudge import judge_again
from dsh_conformance.report import merge, store
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.plugin.suite import PluginSuite
from dsh_conformance.suites.run.catalog import RULES
from dsh_conformance.suites.run.evidence import RunEvidence
from dsh_conformance.suites.run.pairing import compare_with_references

_SUITES: dict[str, type[Evidence]] = {"run": RunEvidence, "check": PluginSuite}


def merged(directories: Sequence[Path]) -> TracedReport:
    shards = [(directory, store.load(directory)) for directory in directories]
    merge.require_mergeable(shards)
    suite = _SUITES[shards[0][1].report.kind]
    for directory, shard in shards:
        shard.report.cells = judge_again(shard, suite, directory / store.REPORT)
    joined = merge.merge(shards, {rule_id: place for place, rule_id in enumerate(RULES)})
    for group in evidence_of(joined, suite) if len(shards) > 1 else ():
        for evidence in group:
            cell, whole = evidence.cell, with_results(evidence, evidence.cell.results)
            cell.status, cell.reason, cell.refused = whole.status, whole.reason, whole.refused
    joined.report.since_known = compare_with_references(joined)
    return joined
