"""The traces of a cell of `run`, with the contracts and deviations that apply to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.expectations import Expected, warn_of_stale_accept
from dsh_conformance.engine.play import host_started, why_never_started
from dsh_conformance.engine.rule import NotApplicable, Rule
from dsh_conformance.report.model import Result
from dsh_conformance.suites.memory.loading import accepted_findings
from dsh_conformance.suites.run import catalog
from dsh_conformance.suites.run.deviations import deviations
from dsh_conformance.suites.run.reference import reference_of


class RunEvidence(Evidence):
    def rules(self) -> Sequence[Rule[Evidence]]:
        has_subject = self.report.subject is not None
        chosen = catalog.rules_for(
            self.cell.only, has_subject=has_subject, with_browser=self.cell.browser
        )
        return [
            replace(rule, needs=(_host_cannot_start,)) if self._is_excused(rule) else rule
            for rule in chosen
        ]

    def expectations(self) -> Sequence[Expected]:
        inherited = [e for e in deviations().contract if e.covers(self.cell, self.reference())]
        return [*accepted_findings(self), *self._own_deviations, *inherited]

    @cached_property
    def _own_deviations(self) -> list[Expected]:
        own = self.cell.fork.deviations if self.cell.fork else []
        return [Expected(id=e.id, reason=e.reason, containing=e.containing) for e in own]

    def mark_stale(self, result: Result, entry: Expected) -> None:
        if entry in accepted_findings(self):
            warn_of_stale_accept(result, entry)
        elif self.is_known or entry in self._own_deviations:
            result.expected, result.deviation = False, entry.reason
            result.message = "the promise holds, so its known deviation no longer does"
        else:
            result.message = f"the promise holds here, which it does not on DSH {self._reference}"

    def reference(self) -> str:
        return self._reference

    @cached_property
    def _reference(self) -> str:
        return reference_of(self.cell)

    def why_unjudged(self) -> str | None:
        return self._never_started

    def surprise(self) -> str | None:
        if self.is_known and self._known_not_to_start and host_started(self.traces):
            return f"the host ran, against its known deviation: {self._known_not_to_start}"
        return None

    def _is_excused(self, rule: Rule[Evidence]) -> bool:
        needs_host = any(catalog.SCENARIOS[name].needs_host for name in rule.traces)
        return bool(needs_host and self._never_started and self._known_not_to_start)

    @cached_property
    def _never_started(self) -> str | None:
        return why_never_started(self.traces)

    @cached_property
    def _known_not_to_start(self) -> str | None:
        entries = (e for e in deviations().no_start if e.covers(self.cell, self.reference()))
        return next((entry.reason for entry in entries), None)


def _host_cannot_start(_: Evidence) -> None:
    raise NotApplicable("the host cannot start")
