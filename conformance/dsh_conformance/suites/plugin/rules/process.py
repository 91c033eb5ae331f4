"""What the plugin does to the host's process."""

from collections.abc import Iterator

from dsh_conformance.engine.rule import (
    FAIL,
    Finding,
    Inconclusive,
    NotApplicable,
    fail_if,
)
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor


@rule("process", needs.installed, sees=[Sensor.UNHANDLED])
def no_unhandled_error(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin leaves no rejection or exception unhandled, which would end the host."""
    # Older hosts end a boot that failed with an uncaught error of their own.
    booted = seen.tour.first("host/ready")
    usual = {record["error"] for record in seen.control.all("watch/unhandled")}
    for record in [each for each in seen.tour.all("watch/unhandled") if each["error"] not in usual][
        :1
    ]:
        if not booted and "plugin tree failed to load" in record["error"]:
            continue
        cause = f"an unhandled rejection or exception: {record['error']}"
        # A web host exits as soon as it is disposed; ours is left to run out.
        is_too_late = seen.packed["profile"] == "web" and seen.tour.before(record).first(
            "probe/disposed"
        )
        yield Finding(
            fail_if(not is_too_late), cause, "Await the promise, or give it a catch.", [record]
        )


@rule("process", needs.loaded)
def stays_up(seen: PluginEvidence) -> Iterator[Finding]:
    """The host neither dies nor hangs while the plugin is in it."""
    tour = seen.tour
    for failure in tour.all("scenario/failed"):
        step = tour.all("tour/begin")[-1]
        if failure["deadline"]:
            cause = f"the host hung in the step {step['step']}: {failure['error']}"
            last = [*tour.all("watch/listener-ran")[-1:], failure]
            yield Finding(FAIL, cause, "Look for a loop or a promise that never settles.", last)
        elif not tour.first("watch/unhandled"):
            cause = f"in the step {step['step']}, {failure['error']}"
            remedy = "A plugin must not end the process, or fail the host's own calls."
            yield Finding(FAIL, cause, remedy, [*tour.all("watch/ends-process"), failure])


@rule("process", needs.loaded, needs.a_whole_tour)
def exits(seen: PluginEvidence) -> Iterator[Finding]:
    """When the run is over, the host's process ends by itself."""
    tour, control = seen.tour, seen.control
    if control.first("process/lingering") or not control.first("process/drained"):
        raise Inconclusive("even without the plugin, the host does not end by itself")
    if lingering := tour.first("process/lingering"):
        cause = f"after disposal the process is kept alive by: {', '.join(lingering['resources']) or 'unknown'}"
        remedy = "Clear timers and close handles in a ctx.effect disposer, or unref them."
        # A web host is ended by a signal, after which it does not wait.
        yield Finding(fail_if(seen.packed["profile"] == "headless"), cause, remedy, [lingering])
    elif (ended := tour.first("process/exit")) and (usual := control.first("process/exit")):
        if tour.first("watch/unhandled"):
            raise NotApplicable("an unhandled error ended the host")
        if ended["code"] != usual["code"]:
            yield Finding(
                FAIL, f"at exit the host {ended['error']}", "Let the host end by itself.", [ended]
            )
        elif not tour.first("process/drained"):
            cause = "a disposer did not finish, so the host cut it off after 5 s"
            yield Finding(
                FAIL,
                cause,
                "Let every disposer settle soon.",
                [ended],
            )


@rule("process", needs.loaded)
def leaves_no_child(seen: PluginEvidence) -> Iterator[Finding]:
    """No process that the plugin started outlives the host."""
    usual = {name for ended in seen.control.all("process/exit") for name in ended["orphans"] or ()}
    for ended in seen.tour.all("process/exit", byItself=True):
        if orphans := sorted(set(ended["orphans"] or ()) - usual):
            cause = f"it left child processes running: {', '.join(orphans)}"
            yield Finding(FAIL, cause, "Kill its children in a ctx.effect disposer.", [ended])


@rule("process", needs.installed)
def does_not_flood(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin prints less than 1 MiB."""
    if seen.control.first("process/exit", flooded=True):
        raise Inconclusive("the host's output is flooded even without the plugin")
    for ended in seen.tour.all("process/exit", flooded=True):
        cause = "it flooded the host's output with more than 1 MiB"
        yield Finding(FAIL, cause, "Log through ctx.logger, and less.", [ended])
