"""The rules of `check`, what its config accepts, and how much of the plugin it reached."""

from collections.abc import Sequence

from dsh_conformance.engine.expectations import Expected, accepted_in, warn_of_stale_accept
from dsh_conformance.engine.rule import Rule
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import Reach, Result, Status
from dsh_conformance.suites.plugin import names, uses
from dsh_conformance.suites.plugin.browser.reading import entries_by_outcome
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules import (
    api,
    browser,
    errors,
    habits,
    life,
    listeners,
    load,
    offers,
    package,
    patches,
    process,
    sessions,
    tools,
    turns,
)
from dsh_conformance.suites.plugin.rules.declare import PluginRule
from dsh_conformance.suites.plugin.rules.scenarios import scenario_rule

_MODULES = (
    package,
    load,
    patches,
    api,
    turns,
    listeners,
    errors,
    tools,
    offers,
    habits,
    process,
    life,
    sessions,
    browser,
)
RULES: list[PluginRule] = [
    value for module in _MODULES for value in vars(module).values() if isinstance(value, Rule)
]
"""In the order of a report."""


_ALWAYS = (package.installs.id, package.has_a_bundle_patch.id, load.rows_activate.id)
"""Where one of these fails the others do not apply, so without them a selection would pass."""


def is_chosen(rule_id: str, only: Sequence[str]) -> bool:
    return not only or rule_id in (*only, *_ALWAYS) or rule_id.partition(".")[0] in only


class PluginSuite(PluginEvidence):
    def rules(self) -> Sequence[PluginRule]:
        rules = [*RULES, *map(scenario_rule, self.packed["scenarios"] or ())]
        return [rule for rule in rules if is_chosen(rule.id, self.cell.only)]

    def expectations(self) -> Sequence[Expected]:
        return accepted_in(self.trace(names.INSTALL), self.cell)

    def mark_stale(self, result: Result, entry: Expected) -> None:
        warn_of_stale_accept(result, entry)

    def milder_status(self, results: Sequence[Result]) -> tuple[Status, str] | None:
        unexpected = [result.id for result in results if not result.expected]
        reach = self.reach()
        has_worked = reach and (reach.effects or len(reach.ran) > len(reach.declined))
        if unexpected == [package.passes_the_version_gate.id] and has_worked and not self.cell.only:
            return (
                "gated",
                "the version gate refuses it, and under an exemption nothing else failed",
            )
        return None

    def reach(self) -> Reach | None:
        """Which of the things that the plugin has registered ran at any time, and which never did."""
        if not self.is_loaded:
            return None
        second = self.in_second_profile
        profiles = [self, second] if second and second.is_loaded else [self]
        own = [names.REOPEN, *map(names.of_scenario, self.packed["scenarios"] or ())]
        traces = [*(each.tour for each in profiles), *map(self.trace, own)]
        records = Trace("", tuple(record for trace in traces for record in trace.records))

        def listeners(kind: Kind) -> set[str]:
            return {
                f"listener {r['event']}" + (f" ({r['at']})" if r["at"] else "")
                for r in records.all(kind)
            }

        has = listeners("watch/listener").union(*(each.registered for each in profiles))
        worked = has & (listeners("watch/listener-ran") | uses.worked(records))
        declined = has & uses.only_declined(records)
        rendered, crashed, unreached = entries_by_outcome(self.page)
        if self.page.first("page/fiber", own=True, child=False, state="active"):
            rendered.add("client")
        return Reach(
            self.packed["profile"],
            ran=sorted(worked | declined | rendered | crashed),
            never_ran=sorted((has - worked - declined) | unreached),
            effects=sorted({effect for each in profiles for effect in each.effects}),
            declined=sorted(declined | crashed),
            skips_client=bool(self.packed["skipsClient"]),
            second_profile=profiles[1].packed["profile"] if profiles[1:] else None,
        )
