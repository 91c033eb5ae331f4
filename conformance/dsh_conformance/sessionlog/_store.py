"""Where the host keeps logs: ``sessions/PROJECT/ID/session[.vN].jsonl[.zstd]``.

Later hosts can keep sessions in ``sessions/.segments/sessions.sqlite`` instead. They import a log
when they first open it, leave the file as it was, and record the move in ``.segments``.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from dsh_conformance.errors import UsageError
from dsh_conformance.sessionlog._model import InvalidLogError, UnjudgedLogError
from dsh_conformance.sessionlog._rows import read_header
from dsh_conformance.sessionlog._values import need

_LOG_NAME = re.compile(r"session(?:\.v([1-9][0-9]*))?\.jsonl(\.zstd)?")
_PROJECT_NAME = re.compile(r"--.+--|_no-cwd")
_MAX_PROJECT_LENGTH = 251
_SEGMENTS, _DATABASE = ".segments", "sessions.sqlite"
_ROUTE_NAME = re.compile(r"[0-9a-f]{64}\.json")


def _raise(error: OSError) -> None:
    raise UnjudgedLogError(f"{error.filename} cannot be read: {error.strerror}")


def find_logs(path: Path | str, on_error: Callable[[OSError], None] = _raise) -> Iterator[Path]:
    """A file itself, or each SQLite store and each session's newest generation below a folder."""
    path = Path(path)
    try:
        path.lstat()
        if not path.is_dir():
            yield path
            return
        root = path / "sessions" if (path / "sessions").is_dir() else path
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"{path} does not exist") from None
    except OSError as error:
        return on_error(error)
    for folder, children, names in os.walk(root, onerror=on_error):
        if _DATABASE in names:
            yield Path(folder, _DATABASE)
        if _SEGMENTS in children:
            try:
                if store := _store_in(Path(folder, _SEGMENTS)):
                    yield store
            except OSError as error:
                on_error(error)
        children[:] = sorted(set(children) - {"node_modules", _SEGMENTS})
        if logs := [(int(m[1] or 0), m[0]) for name in names if (m := _LOG_NAME.fullmatch(name))]:
            yield Path(folder, max(logs)[1])


def _store_in(segments: Path) -> Path | None:
    """The database or, if that is kept elsewhere, the folder that sends sessions to it."""
    if os.path.lexists(segments / _DATABASE):
        return segments / _DATABASE
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(segments) as entries:
        if any(_ROUTE_NAME.fullmatch(entry.name) for entry in entries):
            return segments
    return None


def is_store(path: Path) -> bool:
    """By name, since a new database is empty until its journal is written back."""
    return path.name in (_SEGMENTS, _DATABASE, f"{_DATABASE}-wal", f"{_DATABASE}-shm")


def check_not_superseded(path: Path, session_id: str, *, is_invalid: bool) -> None:
    """Beside a store, only a log that cannot have been imported is still the session."""
    if not _LOG_NAME.fullmatch(path.name):
        return
    route = hashlib.sha256(session_id.encode(errors="replace")).hexdigest() + ".json"
    # Links may lead into the home, or out of it.
    for place in dict.fromkeys((os.path.normpath(path.absolute()), os.path.realpath(path))):
        segments = Path(place).parent.parent.parent / _SEGMENTS
        try:
            if not _store_in(segments):
                continue
        except OSError as error:
            reason = f"the SQLite store beside it cannot be read: {error.strerror}"
            raise UnjudgedLogError(reason) from error
        if os.path.lexists(segments / route):
            raise UnjudgedLogError("it is stale: the session has moved to the SQLite store")
        # The host records a move after it has made it, so a missing record proves nothing.
        if not is_invalid:
            raise UnjudgedLogError("it may be stale: the SQLite store may hold later events")


def find_session(root: Path | str, session_id: str) -> Path | None:
    """The newest log of a session, found by its header."""
    for path in find_logs(root):
        with suppress(InvalidLogError, UnjudgedLogError):
            if read_header(path)["id"] == session_id:
                return path
    return None


def _escaped(text: str) -> str:
    def units(found: re.Match[str]) -> str:
        return "~" + found[0].encode("utf-16-be", "surrogatepass").hex("~", 2).upper()

    return re.sub(r"[^A-Za-z0-9._-]", units, text)


def project_name(cwd: str) -> str:
    name = _escaped(re.sub(r"[/\\:]+", "-", cwd)).lstrip("-") or "root"
    return f"--{name[:_MAX_PROJECT_LENGTH]}--"


def log_path(header: dict[str, Any], *, compressed: bool = True) -> Path:
    """Where the host looks for the log with this header, relative to ``sessions``."""
    project = project_name(header["cwd"]) if "cwd" in header else "_no-cwd"
    folder = {".": "~002E", "..": "~002E~002E"}.get(header["id"]) or _escaped(header["id"])
    generation = f".v{header['version']}" if header["version"] else ""
    return Path(project, folder, f"session{generation}.jsonl{'.zstd' * compressed}")


def check_place(path: Path, header: dict[str, Any]) -> None:
    """Only for a file in a home: a copy that is passed around may have any name."""
    path = path.absolute()
    name, parts = _LOG_NAME.fullmatch(path.name), path.parts[-4:]
    if not (name and len(parts) == 4 and parts[0] == "sessions"):
        return
    if not _PROJECT_NAME.fullmatch(parts[1]):
        return
    due = log_path(header, compressed=bool(name[2]))
    need(due.name == path.name, "place", "the file's name and its header differ in format")
    if due.parts != parts[1:]:
        # Names that differ in case, or through a link, can still be the same file.
        there = path.parents[2] / due
        is_there = there.exists() and there.samefile(path)
        need(is_there, "place", "the folder is not the one for the header's id and cwd")
    others = (_LOG_NAME.fullmatch(other.name) for other in path.parent.iterdir())
    is_mixed = any(other and other[2] != name[2] for other in others)
    need(not is_mixed, "place", "the folder holds both plain and compressed logs")
