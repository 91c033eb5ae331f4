"""Says why a host ended, from the little that it leaves."""

import re
import signal

from dsh_conformance.system.process import Process

_NOISE = re.compile(r"\(node:\d+\)|\(Use `node|Node\.js v|at |[\^~{}\[\],]*$")
_ERROR = re.compile(r"\b\w*Error(?: \[\w+\])?: .*|ERR_PNPM_.*")


def telling_line(output: str) -> str:
    """The innermost error of a stack of causes, or else the last lines that say anything."""
    if "npm error command failed" in output:  # the script has said why
        output = re.sub(r"(?m)^(npm (error|warn|notice)|> ).*", "", output)
    lines = [line for raw in output.splitlines() if not _NOISE.match(line := raw.strip())]
    errors = [found[0] for line in lines if (found := _ERROR.search(line))]
    # npm says what is wrong first, and then what to do about it.
    if said := re.findall(r"(?m)^npm error (.+)", output):
        return " ".join(said[:3])
    return errors[-1] if errors else " ".join(lines[-3:])


def ending(process: Process) -> str:
    code = process.code or 0
    if process.killed:
        how = "was still running at the deadline"
    elif code < 0:
        how = f"was ended by a signal ({signal.strsignal(-code)})"
    else:
        how = f"exited with code {code}"
    said = telling_line(process.stderr)
    return f"{how}: {said}" if said else f"{how} and printed no error"
