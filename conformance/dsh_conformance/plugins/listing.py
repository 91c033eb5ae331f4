"""The plugins that a check is asked for, on the command line and in a list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dsh_conformance.errors import UsageError
from dsh_conformance.plugins.packing import local_path
from dsh_conformance.userfiles import read_text

MAX_PLUGINS = 10_000
# A git URL has a # too, but with no space before it.
_COMMENT = re.compile(r"(^|\s)#.*")


@dataclass(frozen=True)
class Selection:
    named: Sequence[str]
    lists: Sequence[Path] = ()
    shard: tuple[int, int] | None = None
    """Such as (2, 20): the second of every twenty."""

    @property
    def is_many(self) -> bool:
        return len(set(self.named)) > 1 or bool(self.lists or self.shard)

    def one_directory(self) -> Path:
        path = None if self.is_many else local_path(self.specs()[0])
        if path is None or not path.is_dir():
            raise UsageError("--watch needs one plugin, given as a directory")
        return path

    def specs(self) -> list[str]:
        given = [*self.named, *(spec for path in self.lists for spec in _listed(path))]
        distinct = list({local_path(spec) or spec: spec for spec in given}.values())
        if not distinct:
            lack = f"{self.lists[0]} names no plugin" if self.lists else "name a PLUGIN or a --list"
            raise UsageError(lack)
        if len(distinct) > MAX_PLUGINS:
            raise UsageError(f"these are {len(distinct):,} plugins; the limit is {MAX_PLUGINS:,}")
        number, total = self.shard or (1, 1)
        if number > len(distinct):
            raise UsageError(f"shard {number} would be empty: there are {len(distinct)} plugins")
        return distinct[number - 1 :: total]


def _listed(path: Path) -> list[str]:
    """A relative path starts from the folder of the list."""
    text = read_text(path)
    if "\0" in text:
        raise UsageError(f"{path} is not UTF-8; save it as UTF-8")
    specs = filter(None, (_COMMENT.sub("", line).strip() for line in text.splitlines()))
    return [str(local_path(spec, path.parent) or spec) for spec in specs]
