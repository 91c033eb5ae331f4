"""What a host's code says: its exports, the events that it dispatches, and its public members.

It is read, not imported: importing every package takes seconds and has side effects.
"""

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from dsh_conformance.toolchain import sources
from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.outlines import Outlines

_SUFFIXES = (".js", ".mjs", ".cjs")


class HostCode:
    def __init__(self, modules: Mapping[str, Path], *programs: Path) -> None:
        """``modules`` has the file of each specifier that a plugin can import."""
        self._programs = [str(program.resolve()) for program in programs]
        self._modules = {name: os.path.normpath(file) for name, file in modules.items()}
        self._outlines = Outlines()

    def exports(self, specifier: str) -> set[str]:
        return self._exports(self._modules[specifier], set())

    def events(self) -> set[str]:
        """Also those that no short run would trigger."""
        names = (
            name if "/" in name else self._constant(file, name, set())
            for file in self._files
            for name in self._outlines[file].dispatches
        )
        return set(filter(None, names))

    def public_members(self) -> dict[str, set[str]]:
        """Of each service and class that the host's API catalogue describes."""
        catalogues = (self._outlines[file].documented for file in self._files)
        return {owner: names for each in catalogues for owner, names in each.items()}

    @cached_property
    def _files(self) -> list[str]:
        """All that the modules and programs load. A build leaves others, such as those for the browser."""
        files = list(dict.fromkeys([*self._modules.values(), *self._programs]))
        seen = set(files)
        for file in files:
            for specifier in sorted(self._outlines[file].loads):
                if (other := self._resolve(file, specifier)) and other not in seen:
                    seen.add(other)
                    files.append(other)
        return files

    def _resolve(self, importer: str, specifier: str) -> str | None:
        if not specifier.startswith("."):
            return self._modules.get(specifier)
        file = os.path.normpath(Path(importer).parent / specifier)
        return file if file.endswith(_SUFFIXES) and Path(file).is_file() else None

    def _exports(self, file: str, seen: set[str]) -> set[str]:
        seen.add(file)
        names = set(self._outlines[file].exports)
        for specifier in self._outlines[file].passes_on:
            if (other := self._resolve(file, specifier)) and other not in seen:
                names |= self._exports(other, seen) - {"default"}
        return names

    def _constant(self, file: str, name: str, seen: set[tuple[str, str]]) -> str | None:
        """The event that a name such as `CHANGED` or `EVENTS.changed` stands for in a file."""
        outline = self._outlines[file]
        head, dot, rest = name.partition(".")
        if head not in outline.imports:
            return outline.constants.get(name)
        specifier, there = outline.imports[head]
        wanted = rest if there == "*" else there + dot + rest
        return self._exported_constant(self._resolve(file, specifier), wanted, seen)

    def _exported_constant(
        self, file: str | None, name: str, seen: set[tuple[str, str]]
    ) -> str | None:
        if file is None or (file, name) in seen:
            return None
        seen.add((file, name))
        outline = self._outlines[file]
        head, dot, rest = name.partition(".")
        if head in outline.exports:
            return self._constant(file, outline.exports[head] + dot + rest, seen)
        others = (self._resolve(file, specifier) for specifier in outline.passes_on)
        return next(filter(None, (self._exported_constant(o, name, seen) for o in others)), None)


def dispatched_events(dsh: Dsh) -> set[str]:
    return HostCode(sources.modules(dsh), Path(dsh.entry)).events()
