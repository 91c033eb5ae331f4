"""What a plugin registers besides tools and commands."""

from collections.abc import Iterator

from dsh_conformance.engine.rule import FAIL, WARN, Finding, NotApplicable, fail_if
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.symptoms import INCOMPLETE_PACKAGE, SLIP, member_gone_in


def _tried(seen: PluginEvidence, kind: Kind, what: str) -> list[Record]:
    if records := seen.tour.all(kind):
        return records
    raise NotApplicable(f"no {what} of the plugin's was seen")


@rule("offers", needs.loaded)
def skills_load(seen: PluginEvidence) -> Iterator[Finding]:
    """Each skill that the plugin ships is listed, and can be loaded."""
    unread = seen.tour.all("watch/skill-ignored")
    for ignored in unread:
        cause = f"the host ignores its {ignored['at']}: {ignored['error']}"
        remedy = "Mend the front matter. In YAML, a description with a colon needs quotes."
        yield Finding(FAIL, cause, remedy, [ignored])
    for load in seen.tour.all("tour/skill") if unread else _tried(seen, "tour/skill", "skill"):
        if load["error"]:
            cause = f"the skill {load['skill']} is listed, but does not load: {load['error']}"
            remedy = "Give each skill a name, description, source and content, all of them strings."
            yield Finding(
                FAIL, cause, remedy, [load, *seen.tour.all("watch/registered", name=load["skill"])]
            )


@rule("offers", needs.loaded)
def providers_answer(seen: PluginEvidence) -> Iterator[Finding]:
    """A turn on each of its model providers is answered, or declined for want of a key or server."""
    for call in _tried(seen, "tour/provider", "model provider"):
        error = call["error"] or ""
        if SLIP.search(error) or INCOMPLETE_PACKAGE.search(error):
            cause = f"a turn on its provider {call['provider']} fails with: {error}"
            remedy = "Compare the adapter, and what it is built from, with this host's LlmAdapter."
            where = seen.tour.all("watch/registered", what="provider")
            yield Finding(FAIL, cause, remedy, [call, *where], member_gone_in(seen, error))


@rule("offers", needs.loaded)
def routes_answer(seen: PluginEvidence) -> Iterator[Finding]:
    """No route's handler crashes on a GET."""
    _tried(seen, "tour/route", "route")
    for thrown in seen.tour.all("watch/route-threw"):
        error = thrown["error"]
        since = member_gone_in(seen, error)
        if SLIP.search(error) or INCOMPLETE_PACKAGE.search(error):
            # A route that is meant for a POST with a body may trip over a bare GET.
            is_certain = "Cannot read prop" not in error and "Cannot destructure" not in error
            cause = f"a GET of {thrown['route']} threw {error}"
            yield Finding(fail_if(is_certain), cause, "Fix the handler.", [thrown], since)


@rule("offers", needs.loaded)
def routes_need_the_login(seen: PluginEvidence) -> Iterator[Finding]:
    """No route shows the conversation to a caller who has not logged in."""
    for request in _tried(seen, "tour/route", "route"):
        if request["showsPrompts"] and not request["loggedIn"]:
            cause = f"a GET of {request['route']} with no login gives the user's prompts"
            remedy = "Register it with connection.fetch.register, or ask connection.requestRejection first."
            yield Finding(
                WARN,
                cause,
                remedy,
                [*seen.tour.all("watch/route", route=request["route"]), request],
            )


@rule("offers", needs.loaded)
def settings_can_be_written(seen: PluginEvidence) -> Iterator[Finding]:
    """A write of one of its settings is taken or refused, and does not crash."""
    for write in _tried(seen, "tour/setting", "setting"):
        if write["at"] and SLIP.search(write["error"]):
            cause = f"a write of its settings {write['namespace']} throws {write['error']}"
            yield Finding(FAIL, cause, "Fix the code that checks or watches them.", [write])


@rule("offers", needs.loaded)
def subagents_have_tools(seen: PluginEvidence) -> Iterator[Finding]:
    """A subagent that one of its tools starts is offered some tool."""
    for request in seen.tour.all("tour/toolless")[:1]:
        remedy = (
            "An empty `allow` list allows nothing; a schema turns an unset list into an empty one."
        )
        yield Finding(WARN, "a subagent that it started was offered no tool", remedy, [request])
