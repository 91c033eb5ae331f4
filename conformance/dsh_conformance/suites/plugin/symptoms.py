"""What the text of an error gives away."""

import re

from dsh_conformance.suites import history
from dsh_conformance.suites.plugin.evidence import PluginEvidence

BUG = re.compile(
    r"\b(?:Type|Reference)Error\b(?!: fetch failed)"
    r"|is not a function|is not iterable|Cannot read propert|without inject"
)
SLIP = re.compile(
    r"ReferenceError|is not (?:a function|a constructor|defined|(?:async )?iterable)|without inject"
    r"|Cannot (?:read propert|set propert|destructure|convert undefined)"
)
"""The engine's own errors. A TypeError that the plugin throws itself is how it declines."""
WANTS_SETUP = re.compile(
    r"(?i)configur|credential|api.?key|token|log(?:ged)?.?in|auth|not (?:set|installed|running|connected)"
    r"|no active|repository|\binstall|cordis\.patch|配置|设置|登录|密钥|安装|未"
)
UNREACHED = re.compile(r"dsh-conformance refused|fetch failed|ECONNREFUSED")
DENIED = re.compile(r"\bE(?:ACCES|ROFS|PERM)\b|(?i:permission denied|read-only file system)")
GUARDED = re.compile(f"{UNREACHED.pattern}|{DENIED.pattern}")
_NOT_FROM_INPUT = re.compile(r"ReferenceError|is not a function|without inject")
# Not for a file that made-up arguments named.
INCOMPLETE_PACKAGE = re.compile(
    r"(?:Cannot find (?:module|package) '|ENOENT[^']*'(?=[^']*/node_modules/))"
    r"(?![^']*(?:sample text|README)[^'/]*')|does not provide an export"
)


def members_gone_in(seen: PluginEvidence, error: str) -> list[str]:
    """The members that this host has lost, and whose absence this error is about."""
    members = (read["member"] for read in seen.tour.all("watch/missing"))
    named = (member for member in members if f".{member.rpartition('.')[2]}" in error)
    return [member for member in named if history.removed_in(member, seen.dsh)]


def member_gone_in(seen: PluginEvidence, error: str) -> str | None:
    """The version that lost the first of them."""
    return next((history.removed_in(m, seen.dsh) for m in members_gone_in(seen, error)), None)


def is_bug_whatever_the_input(seen: PluginEvidence, error: str) -> bool:
    """Most errors may come of made-up arguments, or of a made-up reply from the model."""
    return bool(member_gone_in(seen, error) or _NOT_FROM_INPUT.search(error))
