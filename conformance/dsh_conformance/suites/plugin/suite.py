"""The rules of `check`, what its config accepts, and how much of the plugin it reached."""

from collections.abc import Sequence

from dsh_conformance.engine.expectations import Expected, accepted_in, warn_of_stale_accept
from dsh_conformance.engine.rule import Rule
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import Reach, Result
from dsh_conformance.suites.plugin import names
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules import (
    api,
    errors,
    listeners,
    load,
    package,
    patches,
    process,
    sessions,
    tools,
    turns,
)
from dsh_conformance.suites.plugin.rules.declare import PluginRule
from dsh_conformance.suites.plugin.rules.scenarios import scenario_rule

_MODULES = (package, load, patches, api, turns, listeners, errors, tools, process, sessions)
RULES: list[PluginRule] = [
    value for module in _MODULES for value in vars(module).values() if isinstance(value, Rule)
]
"""In the order of a report."""


class PluginSuite(PluginEvidence):
    def rules(self) -> Sequence[PluginRule]:
        return [*RULES, *map(scenario_rule, self.packed["scenarios"] or ())]

    def expectations(self) -> Sequence[Expected]:
        return accepted_in(self.trace(names.INSTALL), self.cell)

    def mark_stale(self, result: Result, entry: Expected) -> None:
        warn_of_stale_accept(result, entry)

    def reach(self) -> Reach | None:
        """Which of the plugin's listeners, tools and commands ran at any time, and which never did."""
        if not self.is_loaded:
            return None
        own = [names.TOUR, names.REOPEN, *map(names.of_scenario, self.packed["scenarios"] or ())]
        records = Trace("", tuple(record for name in own for record in self.trace(name).records))

        def listeners(kind: Kind) -> set[str]:
            return {
                f"listener {r['event']}" + (f" ({r['at']})" if r["at"] else "")
                for r in records.all(kind)
            }

        has = listeners("watch/listener")
        has |= {f"tool {name}" for name in self.added("tour/offered", "tools")}
        has |= {f"tool {record['tool']}" for record in records.all("watch/tool")}
        has |= {f"command /{name}" for name in self.added("tour/offered", "commands")}
        results = records.all("watch/tool-result")
        ran = listeners("watch/listener-ran")
        ran |= {f"tool {result['tool']}" for result in results if result["code"] != "INVALID_ARGS"}
        ran |= {f"command /{record['command']}" for record in records.all("command/result")}
        return Reach(
            self.packed["profile"], sorted(has & ran), sorted(has - ran), sorted(self.effects)
        )
