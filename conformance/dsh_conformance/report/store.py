"""A report's folder. Nothing in it is replaced or deleted unless this tool wrote it."""

import atexit
import hashlib
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Self

import filelock
import msgspec

from dsh_conformance.errors import UsageError
from dsh_conformance.report.migrations import migrate
from dsh_conformance.report.model import SCHEMA, Report
from dsh_conformance.report.summary import SIGNATURE
from dsh_conformance.report.traced import TracedReport, trace_file
from dsh_conformance.system.folders import publish

REPORT = "report.json"
PLUGINS = "plugins"
"""Below a report of many plugins, each has a whole report of its own in here."""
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


def read_report(path: Path) -> Report:
    try:
        text = _read(path).decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).schema) > SCHEMA:
            raise UsageError(f"{path} has schema {version}, which needs a newer dsh-conformance")
        return msgspec.json.decode(text, type=Report)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path} is not a report of dsh-conformance: {error}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is cut off or damaged: {error}") from error


def folder_of(given: Path) -> Path:
    return given.parent if given.name == REPORT else given


def finished(directory: Path) -> Report:
    """A report without its traces."""
    path = folder_of(directory) / REPORT
    if not (report := read_report(path)).complete:
        raise UsageError(f"{path} is of a run that was cut off")
    migrate(report)
    return report


def load(directory: Path) -> TracedReport:
    """A finished report, with each of its traces checked against its hash."""
    return with_traces(finished(directory), folder_of(directory))


def with_traces(report: Report, directory: Path) -> TracedReport:
    if report.plugins:
        raise UsageError(f"{directory} is a report of check, on many plugins")
    traced = TracedReport(report)
    for cell in traced.report.cells:
        if cell.traces:
            path = directory / "traces" / Path(cell.traces.path).name
            traced.files[cell.traces.path] = data = _read(path)
            if trace_file(cell, data) != cell.traces:
                raise UsageError(f"{path} was altered: it is not what {cell.title} recorded")
        elif cell.results:
            raise UsageError(f"{directory / REPORT} was altered: {cell.title} names no traces")
    return traced


@cache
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
        self.directory = directory
        self.interrupted_at: str | None = None
        """When the run began whose unfinished report is in the folder."""
        self._old_traces: dict[Path, str] = {}
        self._lock = filelock.FileLock(directory / LOCK, timeout=0, thread_local=False)
        if directory.is_dir():
            self._claim()
        try:
            if (directory / REPORT).exists():
                old = read_report(directory / REPORT)
                self._old_traces = self._traces_named_by(old)
                self.interrupted_at = None if old.complete else old.date
        except UsageError as error:
            raise UsageError(f"{error}; move it, or choose another --out") from error
        require_writable(directory, DERIVED)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._release()
        atexit.unregister(self._release)

    def _claim(self) -> None:
        """Until this process ends, no other run may use the folder."""
        if self._lock.is_locked:
            return
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except filelock.Timeout:
            raise UsageError(
                f"another run is writing to {self.directory}; wait for it, or choose another --out"
            ) from None
        except OSError as error:
            raise UsageError(f"cannot write to --out {self.directory}: {error.strerror}") from error
        atexit.register(self._release)

    def _release(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                (self.directory / LOCK).unlink()
        self._lock.release()

    def save_unfinished(self, traced: TracedReport) -> None:
        """From now on, whatever ends the run, the folder cannot pass off an older run's verdict."""
        self._claim()
        for path, data in traced.files.items():
            publish(self.directory / path, data)
        self._replace_report(traced.report, [pretty(traced.report)])

    def write(self, traced: TracedReport) -> None:
        from dsh_conformance.report import html, junit, markdown

        self._claim()
        report = traced.report
        pages = markdown.render(report), junit.render(report), html.render(traced)
        for cell in report.cells:
            if cell.traces:
                publish(self.directory / cell.traces.path, traced.files[cell.traces.path])
        self.write_pages(report, [pretty(report)], *pages)

    def write_pages(
        self, report: Report, as_json: Iterable[bytes], markdown: str, junit: str, html: str
    ) -> None:
        from dsh_conformance.report import badge

        self._claim()
        derived = [schema(), *(p.encode() for p in (markdown, junit, badge.render(report), html))]
        self._replace_report(report, as_json)
        for name, data in zip(DERIVED, derived, strict=True):
            publish(self.directory / name, data)
        named = {self.directory / cell.page for cell in report.cells if cell.page}
        for old in self.directory.glob(f"{PLUGINS}/*/{REPORT}"):
            if old.parent not in named and not old.parent.is_symlink():
                _erase(old.parent)

    def _replace_report(self, report: Report, as_json: Iterable[bytes]) -> None:
        for name in DERIVED:
            (self.directory / name).unlink(missing_ok=True)
        publish(self.directory / REPORT, as_json)
        current = self._traces_named_by(report)
        for path, digest in self._old_traces.items():
            stale = path not in current and path.is_file()
            if stale and hashlib.sha256(path.read_bytes()).hexdigest() == digest:
                path.unlink()
        self._old_traces = current

    def _traces_named_by(self, report: Report) -> dict[Path, str]:
        files = (cell.traces for cell in report.cells if cell.traces and not cell.page)
        return {self.directory / "traces" / Path(file.path).name: file.sha256 for file in files}


def _erase(directory: Path) -> None:
    """Removes the report of a plugin that an earlier sweep had, and nothing else in its folder."""
    with suppress(UsageError, OSError):
        if (report := read_report(directory / REPORT)).inputs:
            with ReportFolder(directory) as folder:
                folder.save_unfinished(TracedReport(msgspec.structs.replace(report, cells=[])))
                (directory / REPORT).unlink()
            with suppress(OSError):
                (directory / "traces").rmdir()
            directory.rmdir()
