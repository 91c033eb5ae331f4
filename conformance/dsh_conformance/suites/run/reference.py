"""The known host by whose deviations and snapshots another host is judged."""

from dsh_conformance.report.model import CellReport
from dsh_conformance.suites import history
from dsh_conformance.versions import known, reference_version


def reference_of(cell: CellReport) -> str:
    """The host itself if it is known, else the one whose set of packages is most like its own.

    Behaviour does not count: a host that had regressed would then be excused by an older one.
    """
    by_number = reference_version(cell.dsh)
    if cell.dsh in known().dsh or not cell.packages:
        return by_number

    def likeness(version: str) -> tuple[int, bool]:
        theirs = history.packages_of(version)
        shared = len(theirs & cell.packages.keys())
        return shared - (len(theirs) - shared), version == by_number

    return max(known().dsh, key=likeness)
