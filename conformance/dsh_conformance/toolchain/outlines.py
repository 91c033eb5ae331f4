"""The outlines of a host's files. Each content is parsed once, and then found in the cache."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from dsh_conformance.errors import HarnessError
from dsh_conformance.system.folders import publish
from dsh_conformance.toolchain import cache


class Outline(msgspec.Struct, omit_defaults=True):
    exports: dict[str, str] = {}
    """Each exported name, with the name that it has in the file."""
    passes_on: list[str] = []
    """The specifiers of its `export * from`."""
    imports: dict[str, tuple[str, str]] = {}
    """Each imported name, with its specifier and the name that it has there."""
    loads: set[str] = set()
    """Every specifier in it."""
    constants: dict[str, str] = {}
    """Those that hold what could be an event's name, such as `CHANGED` or `EVENTS.changed`."""
    dispatches: set[str] = set()
    """The names of events, which have a `/`, and of constants that may hold one."""
    documented: dict[str, set[str]] = {}
    """The public members of each service and class, if the file has the host's API catalogue."""


class Outlines(dict[str, Outline]):
    """By the path of their file."""

    def __init__(self) -> None:
        # An outline is only as good as the code that read it.
        readers = (
            Path(__file__).with_stem(name) for name in ("outlines", "outliner", "javascript")
        )
        version = hashlib.sha256(b"".join(map(Path.read_bytes, readers))).hexdigest()[:12]
        self._folder = cache.scratch("outlines") / version

    def __missing__(self, file: str) -> Outline:
        self[file] = found = self._outline(Path(file).read_bytes())
        return found

    def _outline(self, source: bytes) -> Outline:
        kept = self._folder / hashlib.sha256(source).hexdigest()
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(kept.read_bytes(), type=Outline)
        from dsh_conformance.toolchain import outliner

        found = outliner.read(source)
        with suppress(HarnessError):  # the cache may be read-only
            publish(kept, msgspec.json.encode(found))
        return found
