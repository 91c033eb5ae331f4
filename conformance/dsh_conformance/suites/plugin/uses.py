"""Each use of something that a plugin has registered, and whether it worked."""

from collections.abc import Iterator

from dsh_conformance.protocol.trace import Record, Trace


def tries(trace: Trace) -> Iterator[tuple[str, bool, Record]]:
    for result in trace.all("watch/tool-result"):
        if result["code"] != "INVALID_ARGS":
            yield f"tool {result['tool']}", not result["isError"], result
    for result in trace.all("command/result"):
        yield f"command /{result['command']}", result["result"] == "success", result
    for skill in trace.all("tour/skill"):
        yield f"skill {skill['skill']}", not skill["error"], skill
    for turn in trace.all("tour/provider"):
        if turn["reason"] != "no model":
            yield f"provider {turn['provider']}", turn["reason"] not in ("error", "aborted"), turn
    for request in trace.all("tour/route"):
        yield f"route {request['route']}", (request["status"] or 500) < 400, request
    for write in trace.all("tour/setting"):
        yield f"settings {write['namespace']}", not write["error"], write


def worked(trace: Trace) -> set[str]:
    return {name for name, has_worked, _ in tries(trace) if has_worked}


def only_declined(trace: Trace) -> set[str]:
    return {name for name, _, _ in tries(trace)} - worked(trace)


def records_of(name: str, trace: Trace) -> list[Record]:
    """What it threw, where it was registered, and its uses."""
    own_name = name.partition(" ")[2]
    return [
        *trace.all("watch/tool-threw", tool=own_name),
        *trace.all("watch/route-threw", route=own_name),
        *trace.all("watch/tool", tool=own_name),
        *trace.all("watch/route", route=own_name),
        *trace.all("watch/registered", name=own_name.lstrip("/")),
        *(record for each, _, record in tries(trace) if each == name),
    ]
