"""Exit codes, and the errors that end a command with a message instead of a traceback."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    BROKEN = 1
    USAGE = 2
    UNJUDGED = 3


def unexpected(error: Exception) -> str:
    """One line on an exception that this tool should not have let happen."""
    import traceback

    if isinstance(error, MemoryError):
        return "dsh-conformance ran out of memory"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "dsh_conformance" in frame.filename]
    place = (
        f" in {own[-1].filename.rpartition('dsh_conformance')[2][1:]}:{own[-1].lineno}"
        if own
        else ""
    )
    return f"dsh-conformance met an unexpected {type(error).__name__}{place}: {error}"


class HarnessError(Exception):
    """Nothing could be judged."""

    exit_code = Exit.UNJUDGED


class UsageError(HarnessError):
    exit_code = Exit.USAGE


class InstallError(HarnessError):
    pass


class ScenarioError(HarnessError):
    """A scenario could not go on, so its trace proves nothing."""


class RefusedError(ScenarioError):
    """The host answered an action with an error, and is still up."""


class DeadlineError(ScenarioError):
    pass


class HostGoneError(ScenarioError):
    pass


class NeverStartedError(ScenarioError):
    """The host did not get as far as running the probe."""


class LimitError(ScenarioError):
    """The plugin is larger than this tool can judge, which is no fault of the plugin's."""


class PluginError(ScenarioError):
    """The plugin under test cannot be loaded, on a host that boots without it."""
