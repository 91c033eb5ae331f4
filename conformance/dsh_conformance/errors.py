"""Exit codes, and the errors that end a command with a message instead of a traceback."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    BROKEN = 1
    USAGE = 2
    UNJUDGED = 3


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
