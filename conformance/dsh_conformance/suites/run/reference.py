"""The known host by whose deviations and snapshots another host is judged."""

from dsh_conformance.report.model import CellReport
from dsh_conformance.suites import history
from dsh_conformance.versions import known, reference_version


def reference_of(cell: CellReport) -> str:
    """The host, or a fork's base, if that is known; else the one with the most similar packages.

    Behaviour does not count: a host that had regressed would then be excused by an older one.
    """
    version = (cell.fork and cell.fork.base) or cell.dsh
    by_number = reference_version(version)
    if version in known().dsh or not cell.packages:
        return by_number

    def likeness(other: str) -> tuple[int, bool]:
        theirs = history.packages_of(other)
        shared = len(theirs & cell.packages.keys())
        return shared - (len(theirs) - shared), other == by_number

    return max(known().dsh, key=likeness)
