"""Has a host open copies of session logs, with its own migration."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dsh_conformance import sessionlog
from dsh_conformance.console import tell
from dsh_conformance.engine.job import CellWork
from dsh_conformance.errors import DeadlineError, HarnessError, HostGoneError
from dsh_conformance.launch.harness import Harness
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.plugins.plugin import Plugin
from dsh_conformance.protocol import actions
from dsh_conformance.suites.plugin import tour
from dsh_conformance.suites.upgrade.copies import ProfileCopy
from dsh_conformance.suites.upgrade.refusal import Refusal, explain
from dsh_conformance.system.folders import remove_tree
from dsh_conformance.toolchain.settings import Settings

LOGS = "logs"
_PROGRESS_STEP = 250


@dataclass(frozen=True)
class _Log:
    number: int
    path: Path
    id: str
    parent: str | None
    place: Path
    """Relative to `sessions`."""


@dataclass(frozen=True)
class Logs:
    paths: Sequence[Path]
    is_one_store: bool
    """Whether they lie in one home, where one bad file can keep the host from listing any."""
    copy: ProfileCopy | None = None
    """With it the user's plugins are loaded, one of which may teach the host its own records."""
    needs_pnpm = False

    def play(
        self, cells: list[CellWork], plugins: Mapping[str, Plugin], settings: Settings
    ) -> None:
        with open_testbed(cells[0].cell, settings, "the session logs") as bed:
            harness = Harness(bed, self.copy.kind if self.copy else "headless")
            harness.change_setup(builds_browser_code=harness.setup.profile != "web")
            if self.copy:
                self.copy.furnish(harness)
                self.copy.fill(harness, self.copy.members)
            cells[0].keep(tour.record(harness, LOGS, lambda: self._open_all(harness)))

    def _open_all(self, harness: Harness) -> None:
        logs, done = list(_described(self.paths)), 0
        harness.host.call(actions.StorageFormat())  # a host that cannot boot ends it here
        if self.is_one_store and (cause := _why_none_can_be_listed(harness, logs)):
            for log in logs:
                harness.note("upgrade/log", number=log.number, opens=False, error=cause)
            return
        # The host lists the whole store for each log that it opens, so it is given few at a time.
        for family in _families(logs):
            try:
                errors = _open(harness, family, family)
            except (DeadlineError, HostGoneError, OSError) as failure:
                harness.kill()
                why = (
                    failure.strerror if isinstance(failure, OSError) else "the host did not answer"
                )
                for log in family:
                    harness.note("upgrade/log", number=log.number, error=why)
                continue
            for log, error in zip(family, errors, strict=True):
                _note(harness, log, explain(error, log.path) if error else None)
                if (done := done + 1) % _PROGRESS_STEP == 0:
                    tell(f"Opened {done:,} of {len(logs):,} sessions ...")


def _note(harness: Harness, log: _Log, refusal: Refusal | None) -> None:
    facts = vars(refusal) if refusal else {}
    harness.note("upgrade/log", number=log.number, opens=refusal is None, **facts)


def _open(harness: Harness, present: Sequence[_Log], asked: Sequence[_Log]) -> list[str | None]:
    """Returns the host's own error for each, which may quote the conversation."""
    host, store = harness.host, harness.bed.home.dsh / "sessions"
    if not harness.bed.home.holds(store):
        raise HarnessError("a plugin has replaced the folder of the sessions with a link")
    try:
        for log in present:
            (folder := store / log.place.parent).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(log.path, store / log.place)
            # The earlier generations, which an older host would read.
            for other in log.path.parent.glob("session*.jsonl*") if _is_stored(log.path) else ():
                if other != log.path:
                    shutil.copyfile(other, folder / other.name)
        return [host.call(actions.StorageColdRead(log.id, False)).error for log in asked]
    finally:
        remove_tree(store)


def _is_stored(path: Path) -> bool:
    return path.absolute().parent.parent.parent.name == "sessions"


def _described(paths: Sequence[Path]) -> Iterator[_Log]:
    for number, path in enumerate(paths):
        place = Path(*path.absolute().parts[-3:]) if _is_stored(path) else None
        session_id, parent = path.parent.name, None
        with suppress(HarnessError):
            header = sessionlog.read_header(path)
            session_id, parent = header["id"], header.get("parentSession")
            place = place or sessionlog.log_path(header, compressed=path.suffix != ".jsonl")
        if place:
            yield _Log(number, path, session_id, parent, place)


def _families(logs: Sequence[_Log]) -> list[list[_Log]]:
    """A migration reads a session's children too."""
    by_id = {(log.path.parent.parent.parent, log.id): log for log in logs}
    families: dict[int, list[_Log]] = {}
    for log in logs:
        root, met = log, {log.number}
        while parent := by_id.get((log.path.parent.parent.parent, str(root.parent))):
            if parent.number in met:
                break
            root = parent
            met.add(parent.number)
        families.setdefault(root.number, []).append(log)
    return list(families.values())


def _why_none_can_be_listed(harness: Harness, logs: Sequence[_Log]) -> str | None:
    readable = [log for log in logs if os.access(log.path, os.R_OK)]
    error = _open(harness, readable, readable[:1])[0] if readable else None
    if not error or "listing failed" not in error:
        return None
    named = (f": sessions/{log.place.parent}" for log in logs if log.place.parent.name in error)
    return f"one file keeps the host from listing any session{next(named, '')}"
