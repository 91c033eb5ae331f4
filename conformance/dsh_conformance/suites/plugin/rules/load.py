import re
from collections.abc import Iterator

from dsh_conformance.engine.rule import (
    FAIL,
    Finding,
    NotApplicable,
    fail_if,
)
from dsh_conformance.protocol.trace import Record
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import names, needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence, missing_services
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.suites.plugin.sensors import Sensor

HOST_ROWS_WAIT = "rows of the host wait for ever"
_MISSING_EXPORT = re.compile(r"module '([^']+)' does not provide an export named '([^']+)'")
_MISSING_MODULE = re.compile(r"Cannot find (?:module|package) '([^']+)'|ENOENT.*?'([^']+)'")


def _explained(seen: PluginEvidence, cause: str, records: list[Record]) -> Finding:
    """With the remedy and the version that the host's own words point to."""
    remedy, since = "Fix the error, so that the plugin can be applied.", None
    lacks = None
    if export := _MISSING_EXPORT.search(cause):
        lacks = f"{export[1]}.{export[2]}"
        since = history.removed_in(lacks, seen.dsh)
        remedy = f"Do without {export[2]}, or import the module whole and test for it."
    elif module := _MISSING_MODULE.search(cause):
        name = module[1] or module[2]
        left_out = next((f for f in seen.left_out if name.endswith(f"/{f}")), None)
        since = history.removed_in(name, seen.dsh)
        lacks = name if name.startswith("@deepseek-ai/") else None
        remedy = "Ship the file, or declare the package in dependencies."
        if left_out:
            remedy = f"{left_out} is not in the tarball: add it to `files` in package.json."
    elif cause.endswith("failed to import"):  # all that 0.2.1 says of a module that is no plugin
        remedy = "Export `apply` from the module, or a plugin as its default."
    for read in seen.tour.all("watch/missing"):
        if read["member"].rpartition(".")[2] in cause and (
            gone := history.removed_in(read["member"], seen.dsh)
        ):
            since, lacks = gone, read["member"]
            remedy = f"This host has no {lacks}: do without it, or test for it."
    return Finding(FAIL, cause, remedy, records, since, lacks=[lacks] if lacks else [])


@rule("load", needs.installed, sees=[Sensor.ROWS])
def rows_activate(seen: PluginEvidence) -> Iterator[Finding]:
    """The host boots with the plugin, and each of its rows becomes active."""
    tour = seen.tour
    if seen.is_loaded or seen.packed["patchProblem"]:
        return
    if services := missing_services(tour):
        remedy = "Read optional services with ctx.get(), or name their provider in `companions`."
        lacking = f"the {seen.packed['profile']} profile does not provide"
        cause = f"it stays pending: {lacking} the service {', '.join(services)}"
        waiting = tour.all("watch/fiber", own=True, state="pending")
        yield Finding(FAIL, cause, remedy, waiting, lacks=services)
        return
    failed = tour.all("watch/fiber", own=True, child=False, state="failed")
    told = [*failed, *tour.all("host/said")]
    usual = seen.control.first("watch/rows")
    pending = tour.all("watch/fiber", own=False, child=False, state="pending")
    if not told and (stuck := [f for f in pending if usual and f["row"] in usual["active"]]):
        waits = "; ".join(
            f"{fiber['row']} for {', '.join(fiber['waitsFor'])}" for fiber in stuck[:10]
        )
        remedy = "Look at what its bundle patch changes in the host's rows, such as their `inject`."
        yield Finding(
            FAIL, f"with it, {HOST_ROWS_WAIT}: {waits}", remedy, stuck, roots={HOST_ROWS_WAIT}
        )
        return
    told += tour.all("scenario/failed")
    cause = next(
        (r["error"] for r in told if r["error"]),
        f"{', '.join(seen.inactive_rows)} never became active",
    )
    if (
        "duplicate loader entry id" in cause
        and usual
        and set(usual["all"]) & set(seen.packed["rows"])
    ):
        raise NotApplicable("`load.names-do-not-collide` names the cause")
    yield _explained(seen, cause, told)


@rule("load", needs.installed, sees=[Sensor.ROWS, Sensor.FIBERS])
def runs_in_its_profile(seen: PluginEvidence) -> Iterator[Finding]:
    """The plugin runs in `headless`, unless it says that it is for `web`."""
    headless = seen.traces.get(names.HEADLESS_TOUR)
    if headless:
        cause = (
            f"it injects {', '.join(missing_services(headless))}, which only the web profile has, and "
            "stays pending in headless; the other checks ran in the web profile"
        )
        remedy = 'If it is only for web, put profile = "web" in dsh-conformance.toml; else use ctx.get().'
        yield Finding(
            FAIL, cause, remedy, headless.all("watch/fiber", own=True), trace=names.HEADLESS_TOUR
        )


@rule("load", needs.loaded, sees=[Sensor.FIBERS])
def children_do_not_fail(seen: PluginEvidence) -> Iterator[Finding]:
    """No child fiber, such as a `ctx.inject` callback, fails."""
    failed = seen.tour.all("watch/fiber", child=True, state="failed")
    for fiber in (fiber for fiber in failed if fiber["own"] or fiber["at"]):
        yield _explained(seen, f"a child fiber failed in silence: {fiber['error']}", [fiber])


@rule("load", needs.installed, sees=[Sensor.ROWS, Sensor.TOOLS])
def names_do_not_collide(seen: PluginEvidence) -> Iterator[Finding]:
    """No row or tool of the plugin's has the name of one of the host's."""
    tour, rows, offered = (
        seen.tour,
        seen.control.first("watch/rows"),
        seen.control.first("tour/offered"),
    )
    for row in (row for row in seen.packed["rows"] if rows and row in rows["all"]):
        since = next(iter(history.hosts_with(f"row {row}")), None)
        cause = f"its row id {row!r} is also the host's, so one displaces the other"
        remedy = "Give the row an id of its own, or patch the host's row instead of inserting it."
        is_the_same_row = seen.is_loaded and row in (seen.packed["repeated"] or ())
        yield Finding(fail_if(not is_the_same_row), cause, remedy, since=since)
    state = tour.first("watch/rows")
    replaces_a_row = bool(rows and state and set(state["disabled"]) - set(rows["disabled"]))
    for tool in tour.all("watch/tool"):
        if offered and tool["tool"] in offered["tools"] and not replaces_a_row:
            refused = bool(
                tour.first("watch/host-threw", member="tools.register")
                or tour.first("watch/fiber", state="failed")
            )
            cause = f"its tool {tool['tool']!r} has the name of one of the host's"
            since = next(iter(history.hosts_with(f"tool {tool['tool']}")), None)
            yield Finding(
                fail_if(refused), cause, "Give the tool a name of its own.", [tool], since
            )


@rule("load", needs.loaded)
def host_rows_stay_active(seen: PluginEvidence) -> Iterator[Finding]:
    """The host's own rows are as active as without the plugin, unless it disables them."""
    now, before = seen.tour.first("watch/rows"), seen.control.first("watch/rows")
    if (
        now
        and before
        and (lost := set(before["active"]) - set(now["active"]) - set(now["disabled"]))
    ):
        fibers = [f for f in seen.tour.all("watch/fiber", own=False) if f["row"] in lost]
        why = next((f": {fiber['error']}" for fiber in fibers if fiber["error"]), "")
        cause = f"the host's rows {', '.join(sorted(lost))} are no longer active{why}"
        yield Finding(
            FAIL, cause, "Do not take the id, service or tool name of a host row.", fibers
        )
