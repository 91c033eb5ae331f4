import re
from collections.abc import Iterator

from dsh_conformance.engine.rule import (
    DOUBT,
    FAIL,
    WARN,
    Finding,
    fail_if,
)
from dsh_conformance.protocol.trace import Record
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor
from dsh_conformance.suites.plugin.symptoms import (
    BUG,
    GUARDED,
    INCOMPLETE_PACKAGE,
    SLIP,
    WANTS_SETUP,
    is_bug_whatever_the_input,
    member_gone_in,
)
from dsh_conformance.suites.plugin.trials import RUN_CODE

_TOOL_NAME = re.compile(r"[\w-]{1,128}", re.ASCII)


@rule("tools", needs.loaded)
def schemas_are_valid(seen: PluginEvidence) -> Iterator[Finding]:
    """Each tool has a name and parameters that a model's API accepts."""
    for tool in seen.tour.all("tour/tool"):
        where = [*seen.tour.all("watch/tool", tool=tool["tool"]), tool]
        if not tool["takesObject"]:
            cause = f"the parameters of {tool['tool']} are not a JSON Schema of type object"
            yield Finding(FAIL, cause, "Give { type: 'object', properties: { ... } }.", where)
        if not _TOOL_NAME.fullmatch(tool["tool"]):
            cause = f"{tool['tool']!r} is not a valid name for a tool"
            yield Finding(FAIL, cause, "Use only letters, digits, _ and -.", where)


def _crashes(seen: PluginEvidence, tool: Record) -> Iterator[Finding]:
    tour, name = seen.tour, tool["tool"]
    never_works = not tour.first("watch/tool-result", tool=name, isError=False)
    was_hindered = tour.first("tour/tool-waited", tool=name) or seen.refusals_in(tour)
    for thrown in {each["at"]: each for each in tour.all("watch/tool-threw", tool=name)}.values():
        error = thrown["error"]
        cause, since = f"{name} threw {error}", member_gone_in(seen, error)
        if is_bug_whatever_the_input(seen, error) or INCOMPLETE_PACKAGE.search(error):
            yield Finding(FAIL, cause, "Fix the tool.", [thrown], since)
        elif SLIP.search(error):
            remedy = "The arguments fit its schema: handle them, or make the schema stricter."
            yield Finding(
                fail_if(not seen.was_answered_before(thrown)), cause, remedy, [thrown], since
            )
        elif tool["takesNothing"] and never_works and not was_hindered:
            lacks_something = (
                WANTS_SETUP.search(error)
                or GUARDED.search(error)
                or seen.was_answered_before(thrown)
            )
            remedy = "Fix the tool, or give it what it needs under `config` or `env` in dsh-conformance.toml."
            yield Finding(
                fail_if(not lacks_something),
                f"{name} takes no arguments, and always throws {error}",
                remedy,
                [thrown],
            )


def _could_not_be_called(name: str, seen: PluginEvidence) -> bool:
    tour = seen.tour
    was_reached = tour.first("watch/tool-result", tool=name) or tour.first(
        "tour/tool-waited", tool=name
    )
    return (
        not was_reached and tour.first("watch/tool-result", tool=RUN_CODE, isError=True) is not None
    )


@rule("tools", needs.loaded, sees=[Sensor.TOOLS])
def work(seen: PluginEvidence) -> Iterator[Finding]:
    """No tool crashes, and the host accepts each one's output. A tool may decline made-up arguments."""
    tour = seen.tour
    for tool in tour.all("tour/tool"):
        name = tool["tool"]
        where = tour.all("watch/tool", tool=name)
        for result in tour.all("watch/tool-result", tool=name, code="INVALID_TOOL_OUTPUT")[:1]:
            yield Finding(
                FAIL, result["error"], "Make the value fit output.schema.", [*where, result]
            )
        yield from _crashes(seen, tool)
        if _could_not_be_called(name, seen):
            yield Finding(
                DOUBT, f"{name} could not be called: this host runs no code for `run_code`"
            )
        for waited in tour.all("tour/tool-waited", tool=name):
            remedy = "If it waits for a person or a server, accept this finding."
            yield Finding(WARN, f"{name} had not answered after 5 s", remedy, [*where, waited])


@rule("commands", needs.loaded, sees=[Sensor.COMMANDS])
def run(seen: PluginEvidence) -> Iterator[Finding]:
    """Each slash command runs without throwing."""
    own = seen.added("tour/offered", "commands")
    thrown = seen.tour.all("command/result", result="threw")
    for result in {(each["command"], each["at"]): each for each in thrown}.values():
        if result["command"] in own:
            cause = f"/{result['command']} threw {result['error']}"
            remedy = "Return { kind: 'success' } or { kind: 'error', text }."
            harm = bool(BUG.search(cause) or INCOMPLETE_PACKAGE.search(cause))
            tries = seen.tour.all("command/result", command=result["command"])
            # Throwing at made-up words is how some commands decline them.
            if harm or all(each["result"] == "threw" for each in tries):
                where = seen.tour.all("watch/registered", what="command", name=result["command"])
                yield Finding(
                    fail_if(harm), cause, remedy, [result, *where], member_gone_in(seen, cause)
                )
