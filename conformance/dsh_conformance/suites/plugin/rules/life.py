"""The plugin after its first session: booted again, switched off and on, and removed."""

from collections.abc import Iterator

from dsh_conformance.engine.rule import FAIL, Finding, NotApplicable
from dsh_conformance.suites.plugin import names, needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor


@rule("life", needs.loaded, needs.a_whole_tour, sees=[Sensor.FIBERS], trace=names.REOPEN)
def boots_again(seen: PluginEvidence) -> Iterator[Finding]:
    """With what it has stored and changed in the home, the host boots again and the plugin loads."""
    trace = seen.ended(names.REOPEN)
    if seen.boots_again:
        return
    told = [*trace.all("watch/fiber", own=True, state="failed"), *trace.all("host/said")]
    told += trace.all("scenario/failed")
    why = next((f": {record['error']}" for record in told if record["error"]), "")
    what = "the plugin no longer loads" if trace.first("watch/rows") else "the host no longer boots"
    remedy = "Write only what the plugin and the host can read back at the next boot."
    yield Finding(FAIL, f"after one session {what}{why}", remedy, told)


@rule("life", needs.loaded, needs.a_whole_tour, sees=[Sensor.FIBERS], trace=names.REOPEN)
def switches_off_and_on(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin can be unloaded and loaded again in a running host."""
    trace = seen.ended(names.REOPEN)
    begun = trace.first("tour/begin", step=names.Step.OFF_AND_ON)
    if begun is None or not seen.packed["rows"] or not seen.boots_again:
        raise NotApplicable("the second boot did not get that far")
    earlier = {fiber["error"] for fiber in trace.before(begun).all("watch/fiber")}
    later = trace.after(begun)
    failures = [*later.all("tour/restarted"), *later.all("watch/fiber", own=True, state="failed")]
    for failure in [each for each in failures if each["error"] and each["error"] not in earlier][
        :1
    ]:
        cause = f"switched off and on again, it fails: {failure['error']}"
        remedy = "Undo all that apply does: hand each disposer, such as a route's, to ctx.effect."
        yield Finding(FAIL, cause, remedy, [failure])


@rule("life", needs.loaded, needs.a_whole_tour, trace=names.REMOVED)
def can_be_removed(seen: PluginEvidence) -> Iterator[Finding]:
    """After `dsh plugin remove`, the patches that the plugin has edited name nothing that is gone."""
    if names.REMOVED not in seen.traces:
        raise NotApplicable("it edited no patch of the user's, or the host did not boot again")
    trace = seen.ended(names.REMOVED)
    if not trace.first("process/exit", command="plugin remove", code=0):
        raise NotApplicable("it could not be removed without the network")
    for failure in [*trace.all("host/said"), *trace.all("scenario/failed")][:1]:
        cause = f"after it is removed, the host's boot fails on what it left in a patch: {failure['error']}"
        yield Finding(
            FAIL,
            cause,
            "Keep its choices in its settings, not in rows of the user's patch.",
            [failure],
        )
