"""How a rule about a plugin is written."""

import inspect
from collections.abc import Callable, Iterable, Sequence

from dsh_conformance.engine.rule import Finding, Need, Rule
from dsh_conformance.suites.plugin import names, needs
from dsh_conformance.suites.plugin.blame import reviewed
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.sensors import Sensor

Find = Callable[[PluginEvidence], Iterable[Finding]]
PluginRule = Rule[PluginEvidence]


def rule(
    area: str, *needed: Need[PluginEvidence], sees: Sequence[Sensor] = (), trace: str = names.TOUR
) -> Callable[[Find], PluginRule]:
    """The function's name completes the id, and its docstring is the promise."""

    def declare(find: Find) -> PluginRule:
        rule_id = f"{area}.{find.__name__.replace('_', '-')}"
        return plugin_rule(
            rule_id, str(inspect.getdoc(find)), find, (*needed, needs.sensors(*sees)), trace
        )

    return declare


def plugin_rule(
    rule_id: str, promise: str, find: Find, needed: Sequence[Need[PluginEvidence]], trace: str
) -> PluginRule:
    return Rule(
        rule_id,
        promise,
        "plugin",
        (trace,),
        lambda seen: reviewed(find(seen), seen, trace),
        needs=(needs.a_working_host, *needed),
        needs_to_pass=(needs.a_whole_tour,) if trace == names.TOUR else (),
    )
