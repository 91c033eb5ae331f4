"""Makes text from hosts and plugins safe to store and to show."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

MAX_LENGTH = 300
REMOVED = "[removed]"

_CREDENTIALS = re.compile(
    r"""(?ix)
      \b(?:sk|pk|ghp|gho|ghs|github_pat|npm|xox[a-z])[-_][\w-]{16,}
    | \bsk-[\w-]{4,}
    | \beyJ[\w-]{8,}\.[\w.-]+
    | \*{3,}\w+                              # a key that a provider echoes half masked
    | (?<=://)[^/\s@]+(?=@)                  # the user and password of a URL
    | \bbearer\s+[\w.~+/=-]{8,}
    | (?:api[-_]?key|token|secret|password|authorization)["']?\s*[=:]\s*
      (?:"[^"]*"|'[^']*'|(?:(?:bearer|basic)\s+)?[^\s,;&]+)
    """
)
_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+"
)


def printable(text: str) -> str:
    """One line that cannot move a terminal's cursor or reorder what is around it."""
    return _UNPRINTABLE.sub(" ", _TERMINAL_CODES.sub("", text))


def _spellings(text: str) -> set[str]:
    """As typed, in JSON and in a URL."""
    escaped = (json.dumps(text, ensure_ascii=ascii_only)[1:-1] for ascii_only in (True, False))
    return {printable(text), *escaped, quote(text, errors="replace")}


class Redactor:
    """Replaces the user's home, the strings it is told of, and what looks like a credential."""

    def __init__(self, paths: Mapping[Path, str] | None = None) -> None:
        self._replacements: dict[str, str] = {}
        self._done: dict[str, str] = {}
        """A trace repeats a few short strings thousands of times."""
        for path, name in {Path.home(): "~", **(paths or {})}.items():
            for spelled in {path, path.resolve()} - {Path(path.anchor)}:
                self.hide(str(spelled), name)

    def hide(self, private: str, replacement: str = REMOVED) -> None:
        if printable(private).strip():
            self._replacements = self._replacements | dict.fromkeys(
                _spellings(private), replacement
            )
            self._done = {}

    def hide_secret(self, value: str) -> None:
        """A value too short to be one, such as ``1`` or ``true``, would garble unrelated text."""
        if len(value) >= 8:
            self.hide(value)

    def line(self, text: str) -> str:
        """The text without anything private, at any length."""
        text = printable(text)
        if present := [private for private in self._replacements if private in text]:
            longest_first = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
            text = re.sub(longest_first, lambda found: self._replacements[found[0]], text)
        return _CREDENTIALS.sub(REMOVED, text)

    def text(self, text: str) -> str:
        # Cut last: the first half of a secret would no longer be recognised.
        if (done := self._done.get(text)) is None:
            line = self.line(text)
            done = self._done[text] = (
                line if len(line) <= MAX_LENGTH else line[: MAX_LENGTH - 1] + "…"
            )
        return done

    def value(self, value: Any) -> Any:
        """A JSON value with every string in it redacted."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, list):
            return [self.value(item) for item in value]
        if isinstance(value, dict):
            return {self.text(key): self.value(item) for key, item in value.items()}
        return value
