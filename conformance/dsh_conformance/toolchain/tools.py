"""Runs installers. They get the user's environment, so the user's mirrors and proxies apply."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from dsh_conformance.errors import InstallError, UsageError
from dsh_conformance.system.diagnosis import telling_line
from dsh_conformance.system.process import Process

INSTALL_SECONDS = 1200
UNREACHABLE = re.compile(
    r"NameResolutionError|NewConnectionError|ConnectTimeoutError|ProxyError"
    r"|ENOTFOUND|EAI_AGAIN|ECONNRE\w+|ETIMEDOUT|Request failed after \d+ retries"
)


class ToolError(InstallError):
    """An installer failed. ``output`` is all that it printed."""

    def __init__(self, message: str, output: str = "") -> None:
        super().__init__(message)
        self.output = output


class NotListedError(UsageError):
    """A registry answered, and does not have that release."""


def run_tool(
    purpose: str, *argv: str | Path, cwd: Path, environment: Mapping[str, str | None] | None = None
) -> str:
    """Its standard output. ``purpose`` completes the sentence "could not ...".

    ``environment`` changes the user's; None removes a variable.
    """
    changed = {**os.environ, **(environment or {}), "DEEPSEEK_API_KEY": None}
    variables = {name: value for name, value in changed.items() if value is not None}
    try:
        process = Process(list(map(str, argv)), variables, cwd)
    except OSError as error:
        raise InstallError(f"could not {purpose}: {argv[0]}: {error.strerror}") from error
    return finish(purpose, process)


def pip(purpose: str, cwd: Path, *arguments: str) -> str:
    quiet = ["--no-cache-dir", "--no-input", "--disable-pip-version-check"]
    return run_tool(purpose, sys.executable, "-P", "-m", "pip", *arguments, *quiet, cwd=cwd)


def finish(purpose: str, process: Process) -> str:
    """Waits for a tool that has been started, and returns its standard output."""
    with process:
        if not process.wait(INSTALL_SECONDS):
            raise InstallError(f"could not {purpose} in {INSTALL_SECONDS} s")
    if process.code != 0:
        output = f"{process.stdout}\n{process.stderr}"
        offline = UNREACHABLE.search(output)
        said = f"the registry cannot be reached ({offline[0]})" if offline else telling_line(output)
        raise ToolError(f"could not {purpose}: {said or f'exit code {process.code}'}", output)
    return process.stdout
