"""A rule for each scenario in the plugin's config file."""

from collections.abc import Iterator

from dsh_conformance.engine.rule import FAIL, Finding, Inconclusive
from dsh_conformance.suites.plugin import names, needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import PluginRule, plugin_rule

_REMEDY = "Fix the plugin, or the scenario in dsh-conformance.toml."


def scenario_rule(name: str) -> PluginRule:
    trace_name = names.of_scenario(name)

    def find(seen: PluginEvidence) -> Iterator[Finding]:
        trace = seen.ended(trace_name)
        if (
            trace.is_finished
            and not trace.first("probe/loaded")
            and not trace.first("story/expected")
        ):
            raise Inconclusive("the scenario neither started a host nor expected anything")
        for unmet in trace.all("story/expected", met=False):
            yield Finding(FAIL, f"step {unmet['step']} misses {unmet['what']}", _REMEDY, [unmet])
        for failure in trace.all("scenario/failed"):
            yield Finding(FAIL, failure["error"], _REMEDY, [failure])

    promise = f"The plugin's own scenario `{name}` holds."
    return plugin_rule(f"scenario.{name}", promise, find, [needs.loaded], trace_name)
