"""A report's folder. Nothing in it is replaced or deleted unless this tool wrote it."""

import atexit
import hashlib
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import filelock
import msgspec

from dsh_conformance.errors import UsageError
from dsh_conformance.report.migrations import migrate
from dsh_conformance.report.model import SCHEMA, Report
from dsh_conformance.report.summary import SIGNATURE
from dsh_conformance.report.traced import TracedReport, trace_file
from dsh_conformance.system.folders import publish

REPORT = "report.json"
LOCK = ".dsh-conformance.lock"
DERIVED = ("report.schema.json", "report.md", "junit.xml", "badge.svg", "report.html")
MAX_REPORT_BYTES = 256 * 2**20


class _Versioned(msgspec.Struct):
    schema: int


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_REPORT_BYTES:
            raise UsageError(f"{path} is larger than {MAX_REPORT_BYTES // 2**20} MiB")
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error


def _read_report(path: Path) -> Report:
    try:
        text = _read(path).decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).schema) > SCHEMA:
            raise UsageError(f"{path} has schema {version}, which needs a newer dsh-conformance")
        return msgspec.json.decode(text, type=Report)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path} is not a report of dsh-conformance: {error}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is cut off or damaged: {error}") from error


def load(directory: Path) -> TracedReport:
    """A finished report, with each of its traces checked against its hash."""
    directory = directory.parent if directory.name == REPORT else directory
    traced = TracedReport(_read_report(directory / REPORT))
    if not traced.report.complete:
        raise UsageError(f"{directory / REPORT} is of a run that was cut off")
    for cell in traced.report.cells:
        if cell.traces:
            path = directory / "traces" / Path(cell.traces.path).name
            traced.files[cell.traces.path] = data = _read(path)
            if trace_file(cell, data) != cell.traces:
                raise UsageError(f"{path} was altered: it is not what {cell.title} recorded")
        elif cell.results:
            raise UsageError(f"{directory / REPORT} was altered: {cell.title} names no traces")
    migrate(traced.report)
    return traced


def schema() -> bytes:
    document = {"$schema": "https://json-schema.org/draft/2020-12/schema", "$comment": SIGNATURE}
    return pretty(document | msgspec.json.schema(Report))


def pretty(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"


def require_writable(directory: Path, pages: Sequence[str]) -> None:
    """Those of the pages that are there must be this tool's own."""
    try:
        for path in filter(Path.exists, (directory / name for name in pages)):
            if SIGNATURE.encode() not in _read(path)[:500]:
                raise UsageError(f"{path} was not written by dsh-conformance")
    except UsageError as error:
        raise UsageError(f"{error}; move it, or choose another --out") from error
    try:
        nearest = next(path for path in (directory, *directory.parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise UsageError(f"cannot write to --out {directory}: {error.strerror}") from error


class ReportFolder:
    """Opening it checks, before any work is done, that a report can be written there."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._old_traces: dict[Path, str] = {}
        self._lock = filelock.FileLock(directory / LOCK, timeout=0)
        if directory.is_dir():
            self._claim()
        try:
            if (directory / REPORT).exists():
                self._old_traces = self._traces_named_by(_read_report(directory / REPORT))
        except UsageError as error:
            raise UsageError(f"{error}; move it, or choose another --out") from error
        require_writable(directory, DERIVED)

    def _claim(self) -> None:
        """Until this process ends, no other run may use the folder."""
        if self._lock.is_locked:
            return
        try:
            self._directory.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except filelock.Timeout:
            raise UsageError(
                f"another run is writing to {self._directory}; wait for it, or choose another --out"
            ) from None
        except OSError as error:
            raise UsageError(
                f"cannot write to --out {self._directory}: {error.strerror}"
            ) from error
        atexit.register(self._release)

    def _release(self) -> None:
        with suppress(OSError):
            (self._directory / LOCK).unlink()
        self._lock.release()

    def save_unfinished(self, traced: TracedReport) -> None:
        """From now on, whatever ends the run, the folder cannot pass off an older run's verdict."""
        self._claim()
        for path, data in traced.files.items():
            publish(self._directory / path, data)
        self._replace_report(traced.report)

    def write(self, traced: TracedReport) -> None:
        from dsh_conformance.report import badge, html, junit, markdown

        self._claim()
        report = traced.report
        pages = markdown.render(report), junit.render(report), badge.render(report)
        derived = [schema(), *(page.encode() for page in (*pages, html.render(traced)))]
        for cell in report.cells:
            if cell.traces:
                publish(self._directory / cell.traces.path, traced.files[cell.traces.path])
        self._replace_report(report)
        for name, data in zip(DERIVED, derived, strict=True):
            publish(self._directory / name, data)

    def _replace_report(self, report: Report) -> None:
        for name in DERIVED:
            (self._directory / name).unlink(missing_ok=True)
        publish(self._directory / REPORT, pretty(report))
        current = self._traces_named_by(report)
        for path, digest in self._old_traces.items():
            stale = path not in current and path.is_file()
            if stale and hashlib.sha256(path.read_bytes()).hexdigest() == digest:
                path.unlink()
        self._old_traces = current

    def _traces_named_by(self, report: Report) -> dict[Path, str]:
        files = (cell.traces for cell in report.cells if cell.traces)
        return {self._directory / "traces" / Path(file.path).name: file.sha256 for file in files}
