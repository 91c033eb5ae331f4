"""report.json. Every other output is derived from this model."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Final, Literal, Self

from msgspec import Meta, Struct

from dsh_conformance.errors import Exit
from dsh_conformance.protocol.trace import Detail, Record

SCHEMA: Final = 1

Verdict = Literal["pass", "fail", "warn", "inconclusive", "not-applicable"]
Status = Literal["pass", "fail", "gated", "unsupported", "error"]
Kind = Literal["run", "check"]
About = Literal["host", "reference-plugin", "plugin"]
Details = Mapping[tuple[int, str], Sequence[Detail]]
"""By the index of a cell and the id of a result. They go beside a report, and never into it."""


class Result(Struct, omit_defaults=True):
    """The verdict on one promise in one cell."""

    id: str
    verdict: Verdict
    expected: Annotated[bool, Meta(description="False if this result makes the run fail.")]
    message: str
    promise: str
    scenario: Annotated[str | None, Meta(description="The trace that decided it.")] = None
    offending: list[Record] = []
    diff: Annotated[list[str], Meta(description="From the snapshot to this run.")] = []
    deviation: Annotated[str | None, Meta(description="Why it is known to fail here.")] = None
    location: Annotated[str | None, Meta(description="The plugin's file and line.")] = None
    since: Annotated[str | None, Meta(description="The first DSH known to be affected.")] = None
    remedy: Annotated[str | None, Meta(description="What the plugin's author can do.")] = None
    lacks: Annotated[list[str], Meta(description="What the plugin needs and the host lacks.")] = []
    about: Annotated[About, Meta(description="Whose promise it is.")] = "host"
    drift: Annotated[bool, Meta(description="A snapshot differs, on no known host.")] = False

    @classmethod
    def of(
        cls, id: str, promise: str, verdict: Verdict, message: str = "", scenario: str | None = None
    ) -> Self:
        return cls(id, verdict, verdict not in ("fail", "inconclusive"), message, promise, scenario)

    @property
    def area(self) -> str:
        return self.id.partition(".")[0]

    @property
    def is_broken(self) -> bool:
        """A violation, or a known deviation that no longer holds."""
        return not self.expected and self.verdict != "inconclusive"


class TraceFile(Struct):
    path: Annotated[str, Meta(description="Relative to report.json.")]
    sha256: str


class Reach(Struct):
    """How much of a plugin a check exercised."""

    profile: str
    ran: list[str]
    never_ran: list[str]
    effects: list[str]
    declined: Annotated[list[str], Meta(description="Those that ran, but never with success.")] = []
    second_profile: Annotated[str | None, Meta(description="It was checked there too.")] = None
    skips_client: Annotated[bool, Meta(description="Its browser half was not checked.")] = False


class OwnDeviation(Struct):
    id: str
    reason: str
    containing: str = ""


class Fork(Struct):
    """What --deviations said of a host."""

    base: Annotated[str | None, Meta(description="The version that it was made from.")]
    deviations: list[OwnDeviation]


class CellReport(Struct, omit_defaults=True):
    """One DSH build on one Node."""

    dsh: str
    node: str
    status: Status
    reason: str
    results: list[Result]
    dsh_source: Annotated[
        str | None, Meta(description="pypi, npm, directory, tarball or executable.")
    ] = None
    node_source: Annotated[str | None, Meta(description="conda-forge, path or bundled.")] = None
    reference: Annotated[
        str | None, Meta(description="The known version whose deviations and snapshots applied.")
    ] = None
    only: Annotated[list[str], Meta(description="What --only chose; empty is all.")] = []
    browser: Annotated[bool, Meta(description="Whether --browser added that area.")] = False
    command: Annotated[str, Meta(description="Runs this cell again.")] = ""
    packages: Annotated[dict[str, str], Meta(description="The host's own, with versions.")] = {}
    overrides: Annotated[list[dict[str, Any]], Meta(description="Rows laid over the profile.")] = []
    refused: Annotated[list[str], Meta(description="Addresses and paths that were refused.")] = []
    confinement: Annotated[
        str | None, Meta(description="landlock, bubblewrap, sandbox-exec or none.")
    ] = None
    traces: TraceFile | None = None
    reach: Reach | None = None
    varies: Annotated[list[str], Meta(description="What differed under --repeat.")] = []
    platform: Annotated[str | None, Meta(description="Such as linux-x64.")] = None
    digest: Annotated[str | None, Meta(description="The SHA-256 of the host's files.")] = None
    group: Annotated[
        str | None, Meta(description="Cells with the same one were compared with each other.")
    ] = None
    repairs: Annotated[list[str], Meta(description="What was changed in the unpacked wheel.")] = []
    fork: Fork | None = None
    subject: Annotated[
        str | None, Meta(description="In check, NAME@VERSION; its spec if it could not be had.")
    ] = None
    spec: Annotated[str | None, Meta(description="How that plugin was named to check.")] = None
    page: Annotated[
        str | None, Meta(description="Among many plugins, the folder of this one's own report.")
    ] = None

    @property
    def title(self) -> str:
        return f"DSH {self.dsh} on Node {self.node}"


class ContractChange(Struct):
    id: str
    change: Literal["newly-fails", "vanished", "unjudged", "newly-passes"]
    promise: str
    detail: str

    @property
    def breaks(self) -> bool:
        return self.change in ("newly-fails", "vanished")


class SurfaceChange(Struct):
    facet: str
    owner: Annotated[str, Meta(description="The service, package, class or event, if any.")]
    removed: list[str]
    added: list[str]
    private: Annotated[
        list[str], Meta(description="Those of both that the host's API catalogue leaves out.")
    ] = []
    replacements: Annotated[
        dict[str, list[str]], Meta(description="What likely took the place of a removed name.")
    ] = {}

    def qualified(self, name: str) -> str:
        return f"{self.owner}.{name}" if self.owner else name


class Move(Struct):
    """A service, tool or row that both hosts have, but not in the same profiles."""

    facet: str
    name: str
    left: Annotated[list[str], Meta(description="The profiles that no longer have it.")]
    entered: Annotated[list[str], Meta(description="The profiles that newly have it.")]
    profiles: Annotated[list[str], Meta(description="All that have it now.")]


class Comparison(Struct):
    """What changed from one cell to another."""

    old: str
    new: str
    contracts: list[ContractChange] = []
    surface: list[SurfaceChange] = []
    sequences: Annotated[list[str], Meta(description="A diff of the normalised traces.")] = []
    notes: list[str] = []
    unjudged: Annotated[bool, Meta(description="A surface could not be read.")] = False
    moved: list[Move] = []

    @property
    def breaks(self) -> bool:
        lost = any(c.removed for c in self.surface) or any(move.left for move in self.moved)
        return lost or any(c.breaks for c in self.contracts)


def exit_code_of(comparisons: list[Comparison]) -> Exit:
    if any(comparison.breaks for comparison in comparisons):
        return Exit.BROKEN
    doubts = (c.unjudged or any(x.change == "unjudged" for x in c.contracts) for c in comparisons)
    return Exit.UNJUDGED if any(doubts) else Exit.OK


class Regression(Struct):
    """What worked for a plugin in one cell, and is broken in another."""

    cause: Annotated[str, Meta(description="The same words for all that have the same cause.")]
    subject: str
    spec: str | None
    old: str
    new: str
    id: str
    message: str


class PluginChanges(Struct):
    """How plugins fare against a baseline, or else from each selected host to the next."""

    against_baseline: bool = False
    regressions: Annotated[list[Regression], Meta(description="The commonest cause first.")] = []
    mended: Annotated[list[str], Meta(description="What was broken and now passes.")] = []
    unjudged: Annotated[list[str], Meta(description="What can no longer be judged.")] = []

    @property
    def exit_code(self) -> Exit:
        return Exit.BROKEN if self.regressions else Exit.UNJUDGED if self.unjudged else Exit.OK


class Report(Struct):
    """What one run of dsh-conformance found."""

    schema: Literal[1]
    complete: Annotated[bool, Meta(description="False if the run was cut short.")]
    tool: Annotated[str, Meta(description="The version of dsh-conformance.")]
    live: Annotated[bool, Meta(description="Whether the model was real.")]
    cells: list[CellReport]
    subject: Annotated[str | None, Meta(description="The plugin of check or --subject.")] = None
    kind: Kind = "run"
    runs: Annotated[int, Meta(description="How many were made; this is the worst.")] = 1
    probes: Annotated[str, Meta(description="A hash of what ran inside the host.")] = ""
    suite: Annotated[str, Meta(description="A hash of the contracts and their data.")] = ""
    baseline: Annotated[list[Comparison], Meta(description="Changes since --baseline.")] = []
    date: Annotated[str | None, Meta(description="When the run began, in UTC.")] = None
    rules_in_suite: Annotated[
        int, Meta(description="How many results a cell of `run` has when nothing is left out.")
    ] = 0
    since_known: Annotated[
        list[Comparison],
        Meta(description="For each host that is not known, the changes since its reference."),
    ] = []
    plugins: Annotated[
        int, Meta(description="How many, if check was given several or a list; else 0.")
    ] = 0
    changes: PluginChanges | None = None
    strict: Annotated[bool, Meta(description="Whether a warning fails the check.")] = False
    inputs: Annotated[
        str, Meta(description="A hash of what was checked, by which a sweep is resumed.")
    ] = ""

    def reproduce(self, cell: CellReport, result: Result) -> str:
        return f"{cell.command} --only {result.id}" if self.kind == "run" else cell.command

    def results(self) -> Iterator[tuple[CellReport, Result]]:
        return ((cell, result) for cell in self.cells for result in cell.results)

    @property
    def exit_code(self) -> Exit:
        if self.changes and self.changes.against_baseline:
            return self.changes.exit_code or (Exit.OK if self.complete else Exit.UNJUDGED)
        statuses = {cell.status for cell in self.cells}
        results = [result for _, result in self.results()]
        if statuses & {"fail", "gated"} or exit_code_of(self.baseline) == Exit.BROKEN:
            return Exit.BROKEN
        judged = any(result.verdict in ("pass", "fail", "warn") for result in results)
        judged |= bool(self.plugins) and "pass" in statuses  # its summary leaves passes out
        doubted = "error" in statuses or not all(result.expected for result in results)
        doubted |= any(cell.varies for cell in self.cells)
        doubted |= exit_code_of(self.baseline) == Exit.UNJUDGED
        return Exit.OK if judged and self.complete and not doubted else Exit.UNJUDGED
