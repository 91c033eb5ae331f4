"""``dsh-conformance report``: joins reports, and judges their traces again with no host."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.judge import evidence_of, with_results
from dsh_conformance.engine.rejudge import judge_again
from dsh_conformance.report import merge, regressions, store, sweep
from dsh_conformance.report.model import Report
from dsh_conformance.report.traced import TracedReport
from dsh_conformance.suites.plugin.suite import PluginSuite
from dsh_conformance.suites.run.catalog import RULES
from dsh_conformance.suites.run.evidence import RunEvidence
from dsh_conformance.suites.run.pairing import compare_with_references

_SUITES: dict[str, type[Evidence]] = {"run": RunEvidence, "check": PluginSuite}


def report(directories: Sequence[Path], out: Path) -> Report:
    """Returns the report that it has written, or the summary of one on many plugins."""
    folders = list(map(store.folder_of, directories))
    heads, by_plugin = [], dict[str, list[Path]]()
    for folder in folders:
        head = store.finished(folder)
        if head.plugins:
            own = {page: folder / page for page in sweep.pages_of(head, folder)}
        else:
            own = {
                sweep.page_for(
                    next((c.spec for c in head.cells), None) or str(head.subject)
                ): folder
            }
        for page, place in own.items():
            by_plugin.setdefault(page, []).append(place)
        heads.append(replace(head, cells=[]))
    subjects = {head.subject for head in heads}
    is_of_checks = all(head.kind == "check" for head in heads)
    if not is_of_checks or (len(subjects) == 1 and not any(head.plugins for head in heads)):
        merge.require_mergeable(list(zip(folders, heads, strict=True)))
        traced = merged(folders)
        store.ReportFolder(out).write(traced)
        return traced.report
    merge.require_mergeable(
        [(f, replace(h, subject=None)) for f, h in zip(folders, heads, strict=True)]
    )
    return _of_many(replace(merge.head_of(heads), subject=None, inputs=""), by_plugin, out)


def _of_many(head: Report, by_plugin: Mapping[str, list[Path]], out: Path) -> Report:
    folder = store.ReportFolder(out)
    for page, places in by_plugin.items():
        shards = [(place, store.read_report(place / store.REPORT)) for place in places]
        # A plugin that one shard could not fetch or finish may have been judged in another.
        judged = [p for p, each in shards if each.complete and any(c.results for c in each.cells)]
        traced = merged(judged) if judged else store.with_traces(shards[0][1], places[0])
        traced.report.inputs = traced.report.inputs or "none"
        with store.ReportFolder(out / page) as own:
            own.write(traced)
    return sweep.write(folder, head, list(by_plugin))


def merged(directories: Sequence[Path]) -> TracedReport:
    shards = [(directory, store.load(directory)) for directory in directories]
    merge.require_mergeable([(directory, shard.report) for directory, shard in shards])
    suite = _SUITES[shards[0][1].report.kind]
    for directory, shard in shards:
        shard.report.cells = judge_again(shard, suite, directory / store.REPORT)
    joined = merge.merge(shards, {rule_id: place for place, rule_id in enumerate(RULES)})
    for group in evidence_of(joined, suite) if len(shards) > 1 else ():
        for evidence in group:
            cell, whole = evidence.cell, with_results(evidence, evidence.cell.results)
            cell.status, cell.reason, cell.refused = whole.status, whole.reason, whole.refused
    joined.report.since_known = compare_with_references(joined)
    if joined.report.changes and not joined.report.changes.against_baseline:
        joined.report.changes = regressions.changes_of(joined.report.cells, None)
    return joined
