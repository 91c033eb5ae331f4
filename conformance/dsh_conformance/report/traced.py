"""A report together with the traces that it names."""

import hashlib
import re
from dataclasses import dataclass, field

import msgspec

from dsh_conformance.protocol import trace
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.report.model import CellReport, Report, TraceFile


def trace_file(cell: CellReport, data: bytes) -> TraceFile:
    digest = hashlib.sha256(data).hexdigest()
    name = re.sub(r"[^\w.-]", "_", f"dsh-{cell.dsh}_node-{cell.node}_{digest[:8]}")
    return TraceFile(f"traces/{name}.jsonl.zst", digest)


@dataclass
class TracedReport:
    report: Report
    files: dict[str, bytes] = field(default_factory=dict)
    """Encoded traces, by their path in the report."""
    _decoded: dict[str, dict[str, Trace]] = field(default_factory=dict)

    def attach(self, cell: CellReport, data: bytes) -> None:
        cell.traces = trace_file(cell, data)
        self.files[cell.traces.path] = data

    def adopt(self, cell: CellReport, other: "TracedReport") -> None:
        """Takes over the traces that the cell has in another report."""
        if cell.traces:
            self.files[cell.traces.path] = other.files[cell.traces.path]
            self._decoded[cell.traces.path] = other.traces_of(cell)

    def traces_of(self, cell: CellReport) -> dict[str, Trace]:
        if cell.traces is None:
            return {}
        if cell.traces.path not in self._decoded:
            self._decoded[cell.traces.path] = trace.decode(self.files[cell.traces.path])
        return self._decoded[cell.traces.path]

    def only(self, cells: list[CellReport]) -> "TracedReport":
        return TracedReport(
            msgspec.structs.replace(self.report, cells=cells), self.files, self._decoded
        )
