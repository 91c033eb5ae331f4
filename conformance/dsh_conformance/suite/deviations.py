"""Known deviations, as data."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from dsh_conformance.errors import HarnessError
from dsh_conformance.report.model import Result
from dsh_conformance.suite.catalog import CONTRACTS
from dsh_conformance.versions import node_matches, reference_version


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    reason: str
    dsh: list[str] | None = None
    node: str = ""


class _ContractEntry(_Entry, frozen=True, kw_only=True):
    id: str
    only_bundled: bool = False


_E = TypeVar("_E", bound=_Entry)


def _applying(entries: list[_E], dsh: str, node: str) -> list[_E]:
    reference = reference_version(dsh)
    return [
        e for e in entries if reference in (e.dsh or [reference]) and node_matches(node, e.node)
    ]


class Deviations(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    contract: list[_ContractEntry] = []
    no_start: list[_Entry] = []

    def why_no_start(self, dsh: str, node: str) -> str | None:
        return next((entry.reason for entry in _applying(self.no_start, dsh, node)), None)

    def apply(self, result: Result, dsh: str, node: str, bundled: bool) -> Result:
        named = [e for e in self.contract if e.id == result.id and (bundled or not e.only_bundled)]
        entries = _applying(named, dsh, node)
        if entries and result.verdict in ("pass", "fail"):
            result.deviation = entries[0].reason
            result.expected = result.verdict == "fail"
            if not result.expected:
                result.message = "the promise holds, so its known deviation no longer does"
        return result


def parse(text: str) -> Deviations:
    parsed = msgspec.toml.decode(text, type=Deviations)
    for entry in parsed.contract:
        if entry.id not in CONTRACTS:
            raise HarnessError(f"deviations.toml names the unknown contract {entry.id}")
    return parsed


@cache
def deviations() -> Deviations:
    return parse(Path(__file__).with_name("deviations.toml").read_text(encoding="utf-8"))
