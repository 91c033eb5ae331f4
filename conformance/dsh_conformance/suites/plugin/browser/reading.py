"""Questions that several rules, or the reach, ask of a tour of the page."""

from dsh_conformance.protocol.kinds import Kind
from dsh_conformance.protocol.trace import Record, Trace
from dsh_conformance.suites.plugin import names
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.names import PageStep


def entry_name(record: Record) -> str:
    return " ".join(filter(None, ["entry", record["entry"], "in", record["slot"]]))


def news(seen: PluginEvidence, kind: Kind, **fields: object) -> list[Record]:
    """The records that come from the plugin's code, or that the control does not have."""
    usual = [record.fields for record in seen.trace(names.PAGE_CONTROL).all(kind, **fields)]
    return [
        each for each in seen.page.all(kind, **fields) if each["at"] or each.fields not in usual
    ]


def slots_not_found(page: Trace) -> list[Record]:
    waits = {wait["slot"]: wait for wait in page.all("page/slot-awaited")}
    return [wait for slot, wait in waits.items() if not page.first("page/slot-found", slot=slot)]


def is_dead(call: Record, page: Trace) -> bool:
    """A handler of the plugin's may itself answer 404, as when there is nothing to show yet."""
    is_claimed = any(call["path"].startswith(route["route"]) for route in page.all("watch/route"))
    ever_works = any(each["status"] < 400 for each in page.all("page/call", path=call["path"]))
    return call["status"] in (404, 405) and not is_claimed and not ever_works


def is_in_the_buttons_step(record: Record, page: Trace) -> bool:
    return page.before(record).first("tour/begin", step=PageStep.BUTTONS) is not None


def entries_by_outcome(page: Trace) -> tuple[set[str], set[str], set[str]]:
    """Those that rendered, those that crashed, and those that the tour did not reach."""
    registered, mounted = (
        set(map(entry_name, page.all(k))) for k in ("page/entry", "page/entry-mounted")
    )
    crashed = set(map(entry_name, page.all("page/entry-crashed", own=True)))
    waiting = {f"entry in {wait['slot']}" for wait in slots_not_found(page)}
    return mounted - crashed, crashed, (registered - mounted - crashed) | waiting
