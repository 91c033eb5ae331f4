"""The browser half: whether the app starts with it, and whether its entries show and work."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches

from dsh_conformance.engine.rule import DOUBT, FAIL, WARN, Finding, NotApplicable, fail_if
from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import names
from dsh_conformance.suites.plugin.browser import needs
from dsh_conformance.suites.plugin.browser.reading import (
    entry_name,
    is_dead,
    is_in_the_buttons_step,
    news,
    slots_not_found,
)
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.needs import sensors
from dsh_conformance.suites.plugin.rules.declare import Find, PluginRule, rule
from dsh_conformance.suites.plugin.sensors import Sensor
from dsh_conformance.suites.plugin.symptoms import SLIP

_REACT = {
    "130": ("it renders a component that is undefined", "Check each imported component's name."),
    "31": ("it renders an object as a child", "Render text or elements."),
    "185": ("it updates its state in an endless loop", "Have selectors return stable values."),
    "301": ("it updates its state in an endless loop", "Do not set state while rendering."),
    **dict.fromkeys(
        ("300", "310"),
        ("it calls other hooks than in its last render", "Call hooks at the top of a component."),
    ),
}
_MISSED_MODULE = re.compile(r'require\("([^"]+?)(?:/client)?"\)')


def page_rule(*sees: Sensor, needs_the_app: bool = True) -> Callable[[Find], PluginRule]:
    needed = needs.a_started_app if needs_the_app else needs.an_opened_page
    return rule("browser", needed, sensors(*sees), trace=names.PAGE)


@page_rule(Sensor.CLIENT, needs_the_app=False)
def client_activates(seen: PluginEvidence) -> Iterator[Finding]:
    """The client registers and becomes active."""
    page = seen.page
    client = page.first("page/client")
    locked = ", so the whole UI is locked out" if page.first("page/opened", started=False) else ""
    if client and not client["listed"]:
        remedy = 'Give `dsh.client` the `platform` "web", export `./client`, and name the package in a row.'
        yield Finding(FAIL, "the host does not serve its client to the page", remedy, [client])
    elif client and not client["registered"]:
        cause, remedy, records = _why_not_registered(seen, client)
        yield Finding(FAIL, cause + locked, remedy, records, roots={"start"})
    elif thrown := page.first("page/factory-threw"):
        cause, since = f"its client throws as it loads{locked}: {thrown['error']}", None
        if module := _MISSED_MODULE.search(thrown["error"]):
            cause = f"its client requires {module[1]}, which this host's page does not have{locked}"
            since = history.removed_in(f"client module {module[1]}", seen.dsh)
        remedy = "Require only what the page has; bundle the rest, or fall back in a try."
        roots, lacks = {"start", thrown["error"]}, [module[1]] if module else []
        yield Finding(FAIL, cause, remedy, [thrown], since, roots=roots, lacks=lacks)
    elif failed := page.first("page/fiber", own=True, child=False, state="failed"):
        cause = f"its client's apply throws{locked}: {failed['error']}"
        yield Finding(FAIL, cause, "Fix the client's apply.", [failed], roots={"start"})
    elif pending := page.first("page/fiber", own=True, child=False, state="pending"):
        services = pending["waitsFor"]
        cause = (
            f"its client waits for the service {', '.join(services)}, which the page lacks{locked}"
        )
        gone = (history.removed_in(f"client service {name}", seen.dsh) for name in services)
        remedy = "Take it out of the client's `inject`, and use ctx.inject() or ctx.get() for it."
        since = next(filter(None, gone), None)
        yield Finding(FAIL, cause, remedy, [pending], since, roots={"start"}, lacks=services)
    for child in page.all("page/fiber", own=True, child=True, state="failed"):
        cause = f"a child fiber of its client failed in silence: {child['error']}"
        yield Finding(FAIL, cause, "Fix the callback of ctx.inject or ctx.plugin.", [child])


def _why_not_registered(seen: PluginEvidence, client: Record) -> tuple[str, str, list[Record]]:
    name = seen.packed["plugin"]
    remedy = f"The file must be a classic script that calls window.__ModuleLoader__.load with the id {name!r}."
    if client["strangers"]:
        return (
            f"its client registers under the id {client['strangers'][0]!r}, not {name!r}",
            remedy,
            [client],
        )
    for error in news(seen, "page/error")[:1]:
        is_a_module = re.search(r"import statement|token 'export'|import\.meta", error["error"])
        what = "is an ES module" if is_a_module else "cannot be run"
        return f"its client {what} ({error['error']})", remedy, [error]
    return "its client never registers", remedy, [client]


@page_rule(needs_the_app=False)
def app_starts(seen: PluginEvidence) -> Iterator[Finding]:
    """With the plugin the web UI starts, does not hang, and starts again after a reload."""
    for opened in seen.page.all("page/opened", started=False):
        stuck = news(seen, "page/fiber", own=False, child=False)
        on_the_server = news(seen, "watch/fiber", state="failed", child=False)
        remedy = "Look at which of the host's rows and services its patch and its client replace."
        cause = f"the app does not start: {[*on_the_server, opened][0]['error']}"
        yield Finding(FAIL, cause, remedy, [*stuck, opened], roots={"start"})
    for failure in seen.page.all("scenario/failed"):
        if failure["deadline"] and failure["error"].startswith("the page"):
            yield Finding(
                FAIL, failure["error"], "Look for an endless loop in the client.", [failure]
            )
        elif failure["neverStarted"]:
            remedy = "Look at `dsh.client` and the export `./client` in package.json, and ship that file."
            yield Finding(FAIL, f"with its client, {failure['error']}", remedy, [failure])
        else:
            yield Finding(DOUBT, failure["error"], records=[failure])


@page_rule(Sensor.SLOTS)
def entries_find_their_slots(seen: PluginEvidence) -> Iterator[Finding]:
    """Each slot that the client waits for exists, or another takes its place, and takes the entry."""
    page = seen.page
    for refused in page.all("page/entry-refused"):
        if not page.first("page/entry", slot=refused["slot"]):
            cause = f"the slot {refused['slot']} refuses its entry: {refused['error']}"
            remedy = (
                "A list slot needs `id`, a keyed one `key` and a chain `select`; give all three."
            )
            yield Finding(FAIL, cause, remedy, [refused], roots={refused["slot"]})
    filled = {entry["slot"] for entry in page.all("page/entry")}
    for wait in slots_not_found(page):
        slot = wait["slot"]
        hosts = set(history.hosts_with(f"slot {slot}"))
        others = [set(history.hosts_with(f"slot {each}")) for each in filled]
        # No host has both, so the client names one for each.
        if hosts and any(not hosts & other for other in others if other or not seen.is_known_host):
            continue
        since = history.removed_in(f"slot {slot}", seen.dsh) if seen.dsh not in hosts else None
        cause = f"its entry never appears: this host has no slot {slot}"
        remedy = "Also register it in a slot that this host has; `dsh-conformance diff` lists them."
        if since or (seen.dsh in hosts and not seen.is_known_host):
            yield Finding(FAIL, cause, remedy, [wait], since, roots={slot}, lacks=[slot])
        elif not hosts and (meant := get_close_matches(slot, history.slots(), 1, 0.92)):
            yield Finding(fail_if(not filled), cause, f"Did you mean {meant[0]}?", [wait])
        elif seen.dsh not in hosts and (hosts or not filled):
            yield Finding(fail_if(hosts and not filled), cause, remedy, [wait], roots={slot})


@page_rule(Sensor.SLOTS)
def entries_render(seen: PluginEvidence) -> Iterator[Finding]:
    """No entry crashes as it renders, also once its data has come, or shows a programming error."""
    page = seen.page
    for crash in [
        *page.all("page/entry-crashed", own=True),
        *news(seen, "page/entry-crashed", own=False),
    ]:
        error, remedy, since = crash["error"], "Fix the component.", None
        lacks = []
        where = [crash, *page.all("page/entry", slot=crash["slot"], entry=crash["entry"])]
        if (code := re.search(r"React error #(\d+)", error)) and code[1] in _REACT:
            meaning, remedy = _REACT[code[1]]
            error = f"{meaning} (React error {code[1]})"
            for read in page.all("page/missing")[-1:] if code[1] == "130" else ():
                error += f"; {read['module']} has no {read['name']}"
                since = history.removed_in(
                    f"client export {read['module']}.{read['name']}", seen.dsh
                )
                where.insert(0, read)
                lacks = [f"{read['module']}.{read['name']}"]
        whose = "its" if crash["own"] else "with it, the host's"
        roots = {crash["slot"], crash["error"].rpartition("Error: ")[2]}
        cause = f"{whose} {entry_name(crash)} crashes: {error}"
        yield Finding(FAIL, cause, remedy, where, since, roots=roots, lacks=lacks)
    yield from _errors_on_show(seen)


def _errors_on_show(seen: PluginEvidence) -> Iterator[Finding]:
    """The conversation is left out, where a view may rightly show what a tool has thrown."""
    showing = {
        entry_name(each): each for each in seen.page.all("page/entry-drawn") if each["error"]
    }
    for name, drawn in showing.items():
        place = {"slot": drawn["slot"], "entry": drawn["entry"]}
        if not re.match(r"tool\.|conversation\.(chat|view|trajectory)", drawn["slot"]):
            before = [
                r for older in seen.older[-1:] for r in older.page.all("page/entry-drawn", **place)
            ]
            severity = fail_if(before and not any(each["error"] for each in before))
            cause = f"its {name} shows an error: {drawn['error']}"
            records = [drawn, *seen.page.all("page/entry", **place)]
            yield Finding(severity, cause, "Fix the call whose error it catches.", records)


@page_rule(Sensor.PAGE_CALLS)
def calls_succeed(seen: PluginEvidence) -> Iterator[Finding]:
    """The client's calls to the server are answered."""
    page = seen.page
    for call in {each["path"]: each for each in news(seen, "page/call")}.values():
        path, what = call["path"], f"its {call['method']} of {call['path']}"
        if is_dead(call, page):
            worked_before = any(
                each["status"] < 400
                for older in seen.older
                for each in older.page.all("page/call", path=path)
            )
            is_own = page.first("page/own-path", path=path) or worked_before
            failed = page.all("watch/fiber", own=True, state="failed")
            why = "".join(f"; on the server, {each['error']}" for each in failed[:1])
            if is_own or not any(each["status"] < 400 for each in page.all("page/call")):
                remedy = "Serve that path with webServer.register or connection.fetch.register."
                cause = f"{what} gets {call['status']}: nothing serves it{why}"
                yield Finding(fail_if(is_own), cause, remedy, [call, *failed], tells_more=True)
        elif call["error"] and SLIP.search(call["error"]):
            yield Finding(
                FAIL, f"{what} fails on the server: {call['error']}", "Fix the handler.", [call]
            )
    for thrown in page.all("watch/route-threw"):
        if SLIP.search(thrown["error"]):
            cause = f"its client's call of {thrown['route']} throws {thrown['error']}"
            yield Finding(FAIL, cause, "Fix the handler.", [thrown])


def _thrown(seen: PluginEvidence, *, by_buttons: bool) -> Iterator[tuple[Record, bool]]:
    """Each error that the plugin has caused, and whether it is surely a fault."""
    kinds: tuple[Kind, ...] = ("page/error", "page/logged")
    for error in (each for kind in kinds for each in news(seen, kind)):
        is_slip = bool(SLIP.search(error["error"]))
        # A headless browser has no sound, camera or network, and says so in errors of other kinds.
        if is_slip and is_in_the_buttons_step(error, seen.page) == by_buttons:
            yield error, bool(error["at"]) and error.kind == "page/error"


@page_rule(Sensor.PAGE_ERRORS)
def throws_nothing(seen: PluginEvidence) -> Iterator[Finding]:
    """The client leaves no programming error uncaught, and logs none."""
    for error, is_certain in _thrown(seen, by_buttons=False):
        yield Finding(
            fail_if(is_certain), f"its client throws {error['error']}", "Fix the client.", [error]
        )


@page_rule(Sensor.PAGE_ERRORS)
def buttons_work(seen: PluginEvidence) -> Iterator[Finding]:
    """No button of the plugin's throws when it is pressed."""
    if not seen.page.first("page/pressed"):
        raise NotApplicable("no button of the plugin's was seen")
    for error, _ in _thrown(seen, by_buttons=True):
        for button in seen.page.before(error).all("page/pressed")[-1:]:
            which = f"in its {entry_name(button)}" if button["slot"] else "of the plugin's"
            cause = f"a button {which} throws {error['error']}"
            yield Finding(fail_if(error["at"]), cause, "Fix its handler.", [error, button])


@page_rule()
def composer_works(seen: PluginEvidence) -> Iterator[Finding]:
    """The composer takes a click and a prompt, and the answer shows."""
    page = seen.page
    for cover in page.all("page/composer", covered=True)[:1]:
        what = f"its {entry_name(cover)}" if cover["slot"] else f"a <{cover['element']}>"
        cause = f"{what} covers the composer, and takes the clicks that are meant for it"
        remedy = "Give the layer `pointer-events: none`."
        where = page.all("page/entry", slot=cover["slot"], entry=cover["entry"])
        yield Finding(fail_if(not cover["canBeClosed"]), cause, remedy, [cover, *where])
    # A plugin may draw the answer in its own way, or take the Enter key for itself.
    for turn in page.all("page/turn", shown=False):
        if not seen.failed_turns and not page.first("page/entry-crashed"):
            what = "its answer does not show" if turn["ended"] else "no turn comes of it"
            remedy = "If the plugin changes the composer or the answers on purpose, accept this."
            yield Finding(WARN, f"a prompt is typed and sent, and {what}", remedy, [turn])


@page_rule(Sensor.SLOTS)
def nothing_is_lost(seen: PluginEvidence) -> Iterator[Finding]:
    """Each entry that the client shows on an older selected host has its like on this one."""
    comparable = [older for older in seen.older if older.page.first("page/turn", shown=True)]
    if not comparable or not seen.page.first("page/turn", shown=True):
        raise NotApplicable("it needs two selected hosts on which the page takes a turn")
    older = comparable[-1]
    had, has = ({entry["slot"] for entry in each.page.all("page/entry")} for each in (older, seen))
    for entry in older.page.all("page/entry-shown"):
        slot = entry["slot"]
        cause = f"on {older.dsh} it shows its {entry_name(entry)}, and here it does not"
        remedy = "Compare the screenshots in the report, and the hosts with `dsh-conformance diff`."
        if slot not in has and not has - had:
            yield Finding(FAIL, cause, remedy, roots={slot})
        elif slot in has and not seen.page.first("page/entry-shown", slot=slot):
            # It ran and drew nothing; or the tour did not come by on this host.
            is_blank = seen.page.first("page/entry-mounted", slot=slot)
            if is_blank and not seen.page.first("page/entry-drawn", slot=slot):
                yield Finding(
                    WARN, cause, remedy, seen.page.all("page/entry", slot=slot), roots={slot}
                )
