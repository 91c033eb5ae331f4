"""Expected failures, as data: a host's known deviations, and what a plugin's author accepts."""

from typing import Annotated

from msgspec import Meta
from packaging.specifiers import SpecifierSet

from dsh_conformance.report.model import CellReport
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
