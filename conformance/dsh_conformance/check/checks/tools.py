import re
from collections.abc import Iterator

from dsh_conformance.check.checks.symptoms import (
    BUG,
    INCOMPLETE_PACKAGE,
    is_bug_whatever_the_input,
    member_gone_in,
)
from dsh_conformance.check.finding import Finding, check
from dsh_conformance.check.observed import Observed

_TOOL_NAME = re.compile(r"[\w-]{1,128}", re.ASCII)


@check("tools")
def schemas_are_valid(seen: Observed) -> Iterator[Finding]:
    """Each tool has a name and parameters that a model's API accepts."""
    for tool in seen.running.all("tour/tool"):
        where = [*seen.tour.all("watch/tool", tool=tool["tool"]), tool]
        if not tool["takesObject"]:
            cause = f"the parameters of {tool['tool']} are not a JSON Schema of type object"
            yield Finding(True, cause, "Give { type: 'object', properties: { ... } }.", where)
        if not _TOOL_NAME.fullmatch(tool["tool"]):
            cause = f"{tool['tool']!r} is not a valid name for a tool"
            yield Finding(True, cause, "Use only letters, digits, _ and -.", where)


@check("tools")
def work(seen: Observed) -> Iterator[Finding]:
    """The host accepts each tool's output. A tool may decline made-up arguments."""
    tour = seen.running
    for name in (tool["tool"] for tool in tour.all("tour/tool")):
        where = tour.all("watch/tool", tool=name)
        for result in tour.all("watch/tool-result", tool=name, code="INVALID_TOOL_OUTPUT"):
            yield Finding(
                True, result["error"], "Make the value fit output.schema.", [*where, result]
            )
        for thrown in tour.all("watch/tool-threw", tool=name):
            error = thrown["error"]
            since = member_gone_in(seen, error)
            certain = is_bug_whatever_the_input(seen, error) or bool(
                INCOMPLETE_PACKAGE.search(error)
            )
            if certain or "Cannot read prop" in error:
                yield Finding(certain, f"{name} threw {error}", "Fix the tool.", [thrown], since)
        for waited in tour.all("tour/tool-waited", tool=name):
            remedy = "If it waits for a person or a server, accept this finding."
            yield Finding(False, f"{name} had not answered after 5 s", remedy, [*where, waited])


@check("commands")
def run(seen: Observed) -> Iterator[Finding]:
    """Each slash command runs without throwing."""
    own = seen.added("tour/offered", "commands")
    for result in seen.running.all("command/result", result="threw"):
        if result["command"] in own:
            cause = f"/{result['command']} threw {result['error']}"
            remedy = "Return { kind: 'success' } or { kind: 'error', text }."
            harm = bool(BUG.search(cause) or INCOMPLETE_PACKAGE.search(cause))
            yield Finding(harm, cause, remedy, [result], member_gone_in(seen, cause))
