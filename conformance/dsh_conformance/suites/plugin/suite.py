"""The rules of `check`, what its config accepts, and how much of the plugin it reached."""

from collections.abc import Iterator, Sequence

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
)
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
        """Which of the things that the plugin has registered ran at any time, and which never did."""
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
        has |= {
            f"{kind} {name}"
            for kind in ("skill", "provider")
            for name in self.added("tour/offered", f"{kind}s")
        }
        has |= {f"route {record['route']}" for record in records.all("watch/route")}
        tries = [*((name, True) for name in listeners("watch/listener-ran")), *_tries(records)]
        ran = has & {name for name, _ in tries}
        declined = ran - {name for name, has_worked in tries if has_worked}
        profile, effects = self.packed["profile"], sorted(self.effects)
        return Reach(profile, sorted(ran), sorted(has - ran), effects, sorted(declined))


def _tries(records: Trace) -> Iterator[tuple[str, bool]]:
    """Each use of something that a plugin can register, and whether it worked."""
    for result in records.all("watch/tool-result"):
        if result["code"] != "INVALID_ARGS":
            yield f"tool {result['tool']}", not result["isError"]
    for result in records.all("command/result"):
        yield f"command /{result['command']}", result["result"] == "success"
    for skill in records.all("tour/skill"):
        yield f"skill {skill['skill']}", not skill["error"]
    for call in records.all("tour/provider"):
        if call["reason"] != "no model":
            yield f"provider {call['provider']}", call["reason"] not in ("error", "aborted")
    for request in records.all("tour/route"):
        yield f"route {request['route']}", (request["status"] or 500) < 400
