"""What a host's code says: its exports, and the events that it dispatches.

It is read, not imported: importing every package takes seconds and has side effects.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from dsh_conformance.toolchain.cell import Dsh
from dsh_conformance.toolchain.sources import package_directories

_EXPORT = re.compile(
    r"""\nexport\s*(?:
        \{(?P<list>[^}]*)\}
      | \*\s*as\s+(?P<namespace>[\w$]+)
      | \*\s*from\s*["'](?P<everything>[^"']+)["']
      | (?P<default>default)\b
      | (?:async\s+)?(?:function\s*\*?|class|const|let|var)\s*(?P<declared>[\w$]+)
    )""",
    re.VERBOSE,
)
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_EVENT_NAME = re.compile(r'"([a-z][\w-]*+(?:/[\w-]++)++)"')
# What stands before an event's name: a dispatching call, or the list of arguments for one.
_DISPATCH = re.compile(
    r"""(?: \b(?:emit|parallel|serial|bail|waterfall|dispatch)\w*\(
          | [aA]rgs\s*=\s*\[
          | \[\s*(?=[\w.]*[cC]arrier) )
        (?: [^()"'`;{}] | \([^()"]*\) | "(?:emit|parallel|serial|bail|waterfall)" )*$""",
    re.VERBOSE,
)


def exports_of(file: Path, importable: Mapping[str, Path], seen: tuple[Path, ...] = ()) -> set[str]:
    names: set[str] = set()
    for found in _EXPORT.finditer("\n" + file.read_text(encoding="utf-8-sig", errors="replace")):
        if specifier := found["everything"]:
            other = (importable.get(specifier) or file.parent / specifier).resolve()
            if other.is_file() and other not in seen:
                names |= exports_of(other, importable, (*seen, other)) - {"default"}
        else:
            listed = _COMMENT.sub("", found[found.lastgroup or 0]).split(",")
            names |= {item.split()[-1] for item in listed if item.strip()}
    return names


def dispatched_events(dsh: Dsh) -> set[str]:
    """Also those that no short run would trigger."""
    events = set()
    for directory in package_directories(dsh).values():
        for file in directory.glob("lib/*.js"):
            if not file.name.startswith(("client", "typert.")):
                text = file.read_text(encoding="utf-8", errors="replace")
                for name in _EVENT_NAME.finditer(text):
                    start = name.start()
                    if name[1] not in events and _DISPATCH.search(
                        text[max(start - 160, 0) : start]
                    ):
                        events.add(name[1])
    return events
