"""What a rule about a plugin can require of the evidence."""

from dsh_conformance.engine.rule import Inconclusive, Need, NotApplicable
from dsh_conformance.suites.plugin import names
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.sensors import Sensor, why_blind


def a_working_host(seen: PluginEvidence) -> None:
    if reason := seen.why_unjudged():
        raise Inconclusive(reason)


def installed(seen: PluginEvidence) -> None:
    if not seen.is_installed:
        raise NotApplicable("the plugin could not be installed")


def loaded(seen: PluginEvidence) -> None:
    installed(seen)
    sensors(Sensor.ROWS)(seen)
    if not seen.is_loaded:
        raise NotApplicable("the plugin did not load")


def a_whole_tour(seen: PluginEvidence) -> None:
    """If the tour stopped early, `process.stays-up` says why."""
    if seen.is_loaded and not seen.tour.is_finished:
        raise NotApplicable("the host did not get to the end of the tour")


def a_completed_turn(seen: PluginEvidence) -> None:
    if seen.tour.first("event:turn/end", reason="completed") is None:
        raise NotApplicable("no turn completed")


def a_reopened_session(name: str) -> Need[PluginEvidence]:
    def need(seen: PluginEvidence) -> None:
        trace = seen.ended(name)
        if trace.is_finished and not trace.first("tour/turn"):
            raise Inconclusive(f"the trace of {name} shows no turn")

    return need


def an_upgrade(seen: PluginEvidence) -> None:
    if names.UPGRADE not in seen.traces:
        if seen.older and seen.older[-1].trace(names.REOPEN).is_finished:
            raise Inconclusive("the upgrade left no trace")
        raise NotApplicable("no older selected host left a session that it could reopen itself")
    sensors(Sensor.ROWS)(seen)
    if not seen.is_loaded:
        raise NotApplicable("the plugin does not load on this host at all")
    a_reopened_session(names.UPGRADE)(seen)


def sensors(*needed: Sensor) -> Need[PluginEvidence]:
    def need(seen: PluginEvidence) -> None:
        if blind := [sensor for sensor in needed if sensor in seen.blind_sensors]:
            which = " and for ".join(sensor.value for sensor in blind)
            why = "".join(f"; {lack}" for lack in why_blind(blind, seen.control))
            raise Inconclusive(f"on this host the sensor for {which} failed its test{why}")

    return need
