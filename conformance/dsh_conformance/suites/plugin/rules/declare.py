"""How a rule about a plugin is written."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from dsh_conformance.engine.rule import (
    DOUBT,
    WARN,
    Finding,
    Inconclusive,
    Need,
    NotApplicable,
    Rule,
)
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
    place = "package.json" if rule_id.startswith("package.") else None
    in_one = Rule(
        rule_id,
        promise,
        "plugin",
        (trace,),
        lambda seen: (replace(each, place=place) for each in reviewed(find(seen), seen, trace)),
        needs=(needs.a_working_host, *needed),
        needs_to_pass=(needs.a_whole_tour,) if trace == names.TOUR else (),
    )
    return (
        replace(in_one, find=partial(_in_both_profiles, in_one)) if trace == names.TOUR else in_one
    )


def _in_both_profiles(in_one: PluginRule, seen: PluginEvidence) -> list[Finding]:
    second = seen.in_second_profile
    more = _in_second_profile(in_one, second) if second else None
    try:
        found = list(in_one.find(seen))
    except NotApplicable:
        if more is None:
            raise
        found = []
    if found and max(f.severity for f in found) >= max(
        (f.severity for f in more or ()), default=WARN
    ):
        return found  # what the second profile adds is most likely the same
    return [*found, *(more or ())]


def _in_second_profile(in_one: PluginRule, second: PluginEvidence) -> list[Finding] | None:
    """None if the rule does not apply there."""
    try:
        for need in in_one.needs:
            need(second)
        found = list(in_one.find(second))
    except NotApplicable:
        return None
    except Inconclusive as doubt:
        found = [Finding(DOUBT, str(doubt))]
    if not second.is_meant_for_its_profile:
        found = [replace(each, severity=WARN) for each in found if each.severity is not DOUBT]
    where, trace = f"in the {second.packed['profile']} profile", names.in_second_profile(names.TOUR)
    return [replace(each, cause=f"{where}, {each.cause}", trace=trace) for each in found]
