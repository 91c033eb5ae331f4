"""Makes text from hosts and plugins safe to store and to show."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, quote_plus

MAX_LENGTH = 300
REMOVED = "[removed]"
FREE_TEXT_FIELDS = frozenset(
    {"error", "address", "path", "file", "leftOut", "provider", "model", "orphans", "what"}
)
"""The fields of a record in which a plugin can put any text. All others hold names."""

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
_TELLS_NOTHING = re.compile(r"(?i)true|false|yes|no|on|off|null|none|\d{1,2}|[a-z]|[\W_]*")
_COULD_BE_A_HOSTS_NAME = re.compile(r"[A-Za-z_/:.$' -]{1,40}|[\x00-\x7f]{1,3}")
_URL = re.compile(r"\w+://([^/?#\s]*)(\S*)")
_SHORT = 8
# Also after `..` and after an escaped line break, where the home would otherwise show.
_PATH_BEGINS = r"(?:(?<![A-Za-z0-9_.~-])|(?<=\.\.)|(?<=\\[nrt]))"
_PATH_ENDS = r"(?![A-Za-z0-9_-]|\.[A-Za-z0-9])"


def printable(text: str) -> str:
    """One line that cannot move a terminal's cursor or reorder what is around it."""
    return _UNPRINTABLE.sub(" ", _TERMINAL_CODES.sub("", text))


def _spellings(text: str) -> set[str]:
    """As typed, in JSON and in a URL."""
    escaped = (json.dumps(text, ensure_ascii=ascii_only)[1:-1] for ascii_only in (True, False))
    quoted = (quote(text, safe, errors="replace") for safe in ("/", "", "!*'()"))
    return {printable(text), *escaped, *quoted, quote_plus(text, errors="replace")}


def _pieces(secret: str) -> Iterator[str]:
    """The parts that a plugin may print apart: lines, the items of a list, the parts of a URL."""
    yield secret.strip()
    parts = [*secret.splitlines(), *(p for p in re.split(r"[\s,;]+", secret) if _has_digit(p))]
    for authority, rest in _URL.findall(secret):
        parts += [rest, *filter(_has_digit, re.split(r"[/?&=#:@.]", authority + rest))]
    yield from (part.strip() for part in parts if len(part.strip()) >= _SHORT)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _pattern(private: str, replacement: str) -> str:
    """A short word or number is not looked for inside a longer one, nor a folder inside a name."""
    if private.startswith("/") and replacement.startswith(("~", "<")):
        return _PATH_BEGINS + re.escape(private) + _PATH_ENDS
    for kind in ("[A-Za-z]", "[0-9]"):
        if len(private) < _SHORT and re.fullmatch(f"{kind}+", private):
            return f"(?<!{kind}){private}(?!{kind})"
    return re.escape(private)


def _replace(text: str, replacements: Mapping[str, str]) -> str:
    present = sorted((each for each in replacements if each in text), key=len, reverse=True)
    if not present:
        return text
    pattern = "|".join(_pattern(each, replacements[each]) for each in present)
    return re.sub(pattern, lambda found: replacements[found[0]], text)


class Redactor:
    """Replaces the user's home, the strings it is told of, and what looks like a credential."""

    def __init__(self, paths: Mapping[Path, str] | None = None) -> None:
        self._in_free_text: dict[str, str] = {}
        self._in_names: dict[str, str] = {}
        """Without plain words: with `error` as a secret, a turn's reason must still read `error`."""
        self._done: dict[tuple[str, bool], str] = {}
        """A trace repeats a few short strings thousands of times."""
        for path, name in {Path.home(): "~", **(paths or {})}.items():
            for spelled in {path, path.resolve()} - {Path(path.anchor)}:
                self.hide(str(spelled), name)

    def hide(self, private: str, replacement: str = REMOVED) -> None:
        if not printable(private).strip():
            return
        # New tables each time, since another thread may be reading the old ones.
        spellings = dict.fromkeys(_spellings(private), replacement)
        self._in_free_text = self._in_free_text | spellings
        if private.startswith("/") or not _COULD_BE_A_HOSTS_NAME.fullmatch(private):
            self._in_names = self._in_names | spellings
        self._done = {}

    def hide_secrets(self, value: object, name: str) -> None:
        """Every string in a value of the user's. Each is replaced by its place, as `[config.key]`."""
        if isinstance(value, Mapping):
            for key, item in value.items():
                self.hide_secrets(item, f"{name}.{key}")
        elif isinstance(value, list | tuple):
            for index, item in enumerate(value):
                self.hide_secrets(item, f"{name}.{index}")
        elif isinstance(value, str) and not _TELLS_NOTHING.fullmatch(value.strip()):
            for piece in _pieces(value):
                self.hide(piece, f"[{printable(name)}]")

    def line(self, text: str) -> str:
        """The text without anything private, at any length."""
        return _CREDENTIALS.sub(REMOVED, _replace(printable(text), self._in_free_text))

    def for_the_author(self, text: str) -> str:
        """Still without secrets and the user's home, but with the scripted conversation.

        It is for the terminal alone, and never for a report.
        """
        kept = (REMOVED, "[expected]")
        hidden = {private: name for private, name in self._in_free_text.items() if name not in kept}
        lines = (_replace(printable(line), hidden) for line in _replace(text, hidden).splitlines())
        return "\n".join(_CREDENTIALS.sub(REMOVED, line) for line in lines)

    def text(self, text: str, *, is_name: bool = False) -> str:
        if (done := self._done.get((text, is_name))) is None:
            hidden = self._in_names if is_name else self._in_free_text
            line = _CREDENTIALS.sub(REMOVED, _replace(printable(text), hidden))
            # Cut last: the first half of a secret would no longer be recognised.
            done = line if len(line) <= MAX_LENGTH else line[: MAX_LENGTH - 1] + "…"
            self._done[text, is_name] = done
        return done

    def value(self, value: Any, *, is_name: bool = False) -> Any:
        """A JSON value with every string in it redacted."""
        if isinstance(value, str):
            return self.text(value, is_name=is_name)
        if isinstance(value, list):
            return [self.value(item, is_name=is_name) for item in value]
        if isinstance(value, dict):
            return {self.text(k): self.value(item, is_name=is_name) for k, item in value.items()}
        return value

    def fields(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Those of one record."""
        return {
            self.text(name, is_name=True): self.value(value, is_name=name not in FREE_TEXT_FIELDS)
            for name, value in fields.items()
        }
