"""What the plugin does to the host's process."""

from collections.abc import Iterator

from dsh_conformance.check.finding import Finding, check
from dsh_conformance.check.observed import Observed


@check("process")
def no_unhandled_error(seen: Observed) -> Iterator[Finding]:
    """The plugin leaves no rejection or exception unhandled, which would end the host."""
    # Older hosts end a boot that failed with an uncaught error of their own.
    booted = seen.tour.first("host/ready")
    for record in seen.tour.all("watch/unhandled")[:1]:
        if not booted and "plugin tree failed to load" in record["error"]:
            continue
        cause = f"an unhandled rejection or exception: {record['error']}"
        yield Finding(True, cause, "Await the promise, or give it a catch.", [record])


@check("process")
def stays_up(seen: Observed) -> Iterator[Finding]:
    """The host neither dies nor hangs while the plugin is in it."""
    tour = seen.running
    for failure in tour.all("scenario/failed"):
        step = tour.all("tour/begin")[-1]
        if failure["deadline"]:
            cause = f"the host hung in the step {step['step']}: {failure['error']}"
            last = [*tour.all("watch/listener-ran")[-1:], failure]
            yield Finding(True, cause, "Look for a loop or a promise that never settles.", last)
        elif not tour.first("watch/unhandled"):
            cause = f"in the step {step['step']}, {failure['error']}"
            remedy = "A plugin must not end the process, or fail the host's own calls."
            yield Finding(True, cause, remedy, [*tour.all("watch/ends-process"), failure])


@check("process")
def exits(seen: Observed) -> Iterator[Finding]:
    """When the run is over, the host's process ends by itself."""
    tour, control = seen.finished, seen.control
    if (lingering := tour.first("process/lingering")) and not control.first("process/lingering"):
        cause = f"after disposal the process is kept alive by: {', '.join(lingering['resources']) or 'unknown'}"
        remedy = "Clear timers and close handles in a ctx.effect disposer, or unref them."
        yield Finding(True, cause, remedy, [lingering])
    elif (ended := tour.first("process/exit")) and (usual := control.first("process/exit")):
        if ended["code"] != usual["code"] and not tour.first("watch/unhandled"):
            yield Finding(
                True, f"at exit the host {ended['error']}", "Let the host end by itself.", [ended]
            )
        elif control.first("process/drained") and not tour.first("process/drained"):
            cause = "a disposer did not finish, so the host cut it off after 5 s"
            yield Finding(
                not tour.first("watch/unhandled"), cause, "Let every disposer settle soon.", [ended]
            )


@check("process")
def leaves_no_child(seen: Observed) -> Iterator[Finding]:
    """No process that the plugin started outlives the host."""
    usual = {name for ended in seen.control.all("process/exit") for name in ended["orphans"] or ()}
    for ended in seen.running.all("process/exit", byItself=True):
        if orphans := sorted(set(ended["orphans"] or ()) - usual):
            cause = f"it left child processes running: {', '.join(orphans)}"
            yield Finding(True, cause, "Kill its children in a ctx.effect disposer.", [ended])


@check("process")
def does_not_flood(seen: Observed) -> Iterator[Finding]:
    """The plugin prints less than 1 MiB."""
    for ended in seen.tour.all("process/exit", flooded=True):
        cause = "it flooded the host's output with more than 1 MiB"
        yield Finding(True, cause, "Log through ctx.logger, and less.", [ended])
