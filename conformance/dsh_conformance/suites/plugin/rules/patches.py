"""Rows that the plugin's bundle patch changes. The host skips a patch of a row that it lacks."""

from collections.abc import Iterator

from dsh_conformance.engine.rule import Finding, NotApplicable, fail_if
from dsh_conformance.suites import history
from dsh_conformance.suites.plugin import needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence
from dsh_conformance.suites.plugin.rules.declare import rule
from dsh_conformance.versions import known


def _rows_of(seen: PluginEvidence) -> set[str]:
    """With the plugin and its companions, or without them if the host did not get that far."""
    listed = (trace.first("watch/rows") for trace in (seen.control, seen.tour))
    return {row for rows in listed if rows for row in rows["all"]}


def _witnesses(seen: PluginEvidence, row: str) -> list[set[str]]:
    """The rows of each older selected host that has this one, in the same profile."""
    alike = (older for older in seen.older if older.packed["profile"] == seen.packed["profile"])
    return [rows for rows in map(_rows_of, alike) if row in rows]


def _takes_the_place(seen: PluginEvidence, other: str, row: str) -> bool | None:
    """Whether no host has both rows, so that a patch names one for each. None if nothing shows it."""
    if witnesses := _witnesses(seen, row):
        return not any(other in rows for rows in witnesses)
    hosts, others = (set(history.hosts_with(f"row {name}")) for name in (row, other))
    if others:
        return bool(hosts) and not hosts & others
    # The history leaves out the rows that every known host has, so on another host it may be new.
    return False if seen.dsh in known().dsh else None


@rule("load", needs.loaded)
def patched_rows_exist(seen: PluginEvidence) -> Iterator[Finding]:
    """Each row that the plugin's bundle patch changes is in the profile."""
    changes, disables = (seen.packed[field] or [] for field in ("changes", "disables"))
    if not (patched := [*changes, *disables]):
        raise NotApplicable("the plugin is not known to patch any row but its own")
    profile, present = seen.packed["profile"], _rows_of(seen)
    for row in (row for row in patched if row not in present):
        replaced = {_takes_the_place(seen, other, row) for other in present.intersection(patched)}
        if True in replaced:
            continue
        # The history is that of headless, and a row may be meant for the other profile.
        has_history = profile == "headless" and seen.dsh not in history.hosts_with(f"row {row}")
        since = history.removed_in(f"row {row}", seen.dsh) if has_history else None
        is_lost = bool(since or _witnesses(seen, row)) and None not in replaced
        cause = f"it patches the row {row!r}, which this host's {profile} profile does not have"
        remedy = "Patch the row that took its place too; `dsh --dump-config` lists the rows."
        yield Finding(fail_if(is_lost and row in changes), cause, remedy, since=since)
