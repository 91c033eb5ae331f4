"""Plays one scenario, and has its trace say how it ended."""

from collections.abc import Callable

from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.errors import (
    DeadlineError,
    HarnessError,
    HostGoneError,
    LimitError,
    NeverStartedError,
    PluginError,
    ScenarioError,
    unexpected,
)
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.system.signals import raise_if_interrupted

_FLAGS = {
    "neverStarted": NeverStartedError,
    "deadline": DeadlineError,
    "hostGone": HostGoneError,
    "pastLimit": LimitError,
    "byPlugin": PluginError,
}


def attempt(bed: Testbed, play: Callable[[], object]) -> Exception | None:
    """Returns what stopped the scenario, if anything did. Whose fault that is, the rules decide."""
    failure: Exception | None = None
    try:
        play()
    except NotApplicable as absence:
        bed.recorder.note("scenario/skipped", error=str(absence))
    except Exception as error:  # a fault of this tool's costs only this scenario
        failure = error
    raise_if_interrupted()
    bed.require_disk_space()
    if failure is None:
        bed.recorder.note("scenario/finished")
    else:
        bed.recorder.note("scenario/failed", **failure_fields(failure))
    return failure


def failure_fields(failure: Exception) -> dict[str, object]:
    flags = {name: True for name, kind in _FLAGS.items() if isinstance(failure, kind)}
    if isinstance(failure, ScenarioError):
        return {"error": str(failure), **flags}
    is_foreseen = isinstance(failure, HarnessError | OSError)
    return {"error": str(failure) if is_foreseen else unexpected(failure), "byTool": True}
