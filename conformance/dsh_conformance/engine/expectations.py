"""Expected failures, as data: a host's known deviations, and what a plugin's author accepts."""

from typing import Annotated

from msgspec import Meta, convert
from packaging.specifiers import SpecifierSet

from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport, Result
from dsh_conformance.userfiles import Table
from dsh_conformance.versions import canonical, node_matches


class Where(Table, frozen=True, kw_only=True):
    """Some cells, and the reason why they are special."""

    reason: Annotated[str, Meta(pattern=r"\S")]
    dsh: list[str] = []
    """If it is empty, every version is meant."""
    node: str = ""
    """A version specifier, such as ``>=24``."""
    only_bundled: bool = False

    def __post_init__(self) -> None:
        SpecifierSet(self.node)  # its ValueError becomes the message about the file

    def covers(self, cell: CellReport, dsh: str) -> bool:
        """``dsh`` is the version that the cell counts as."""
        is_the_host = not self.dsh or dsh in map(canonical, self.dsh)
        is_the_build = cell.node_source == "bundled" or not self.only_bundled
        return is_the_host and is_the_build and node_matches(cell.node, self.node)


class Expected(Where, frozen=True, kw_only=True):
    id: str
    containing: str = ""
    """A part of the finding's cause."""


def accepted_in(trace: Trace, cell: CellReport) -> list[Expected]:
    """The `[[accept]]` entries that were recorded, as far as they cover the cell."""
    entries = (convert(record.fields, Expected) for record in trace.all("install/accepted"))
    return [entry for entry in entries if entry.covers(cell, cell.dsh)]


def warn_of_stale_accept(result: Result, entry: Expected) -> None:
    result.verdict = "warn"
    result.message = f"the promise holds, so its [[accept]] is stale: {entry.reason}"
    result.remedy = "Remove that [[accept]], or name the hosts that need it in its `dsh`."
