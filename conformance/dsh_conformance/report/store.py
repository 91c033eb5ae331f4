"""A report's folder. Nothing in it is replaced or deleted unless this tool wrote it."""

import hashlib
import os
import re
import tempfile
from pathlib import Path

import msgspec

from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.report.model import CellReport, Report, TraceFile

REPORT = "report.json"
MAX_REPORT_BYTES = 256 * 2**20


def load(directory: Path) -> Report:
    path = directory / REPORT
    try:
        if path.stat().st_size > MAX_REPORT_BYTES:
            raise UsageError(f"{path} is larger than {MAX_REPORT_BYTES // 2**20} MiB")
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Report)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise UsageError(f"{path} is not a report of this dsh-conformance: {error}") from error


def schema() -> bytes:
    document = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return _pretty(document | msgspec.json.schema(Report))


def _pretty(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class ReportFolder:
    """Opening it checks, before any work is done, that a report can be written there."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._written: dict[Path, str] = {}
        if (directory / REPORT).exists():
            try:
                self._written = self._files_of(load(directory))
            except UsageError as error:
                raise UsageError(f"{error}; move it, or choose another --out") from error
        try:
            nearest = next(path for path in (directory, *directory.parents) if path.exists())
            tempfile.TemporaryFile(dir=nearest).close()
        except OSError as error:
            raise UsageError(f"cannot write to --out {directory}: {error.strerror}") from error

    def add_traces(self, cell: CellReport, data: bytes) -> TraceFile:
        digest = _sha256(data)
        name = re.sub(r"[^\w.-]", "_", f"dsh-{cell.dsh}_node-{cell.node}_{digest[:8]}")
        file = TraceFile(f"traces/{name}.jsonl.zst", digest)
        self._publish(self._directory / file.path, data)
        return file

    def write(self, report: Report) -> None:
        """Replace the report, and delete the unchanged files that only its predecessor named."""
        self._publish(self._directory / REPORT, _pretty(report))
        current = self._files_of(report)
        for path, digest in self._written.items():
            if path not in current and path.is_file() and _sha256(path.read_bytes()) == digest:
                path.unlink()
        self._written = current

    def _files_of(self, report: Report) -> dict[Path, str]:
        files = (cell.traces for cell in report.cells if cell.traces)
        return {self._directory / "traces" / Path(file.path).name: file.sha256 for file in files}

    def _publish(self, path: Path, data: bytes) -> None:
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(data)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise HarnessError(f"cannot write {path}: {error.strerror}") from error
