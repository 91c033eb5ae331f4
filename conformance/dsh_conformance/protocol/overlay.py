"""The patch that a launch lays over the host's profile."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from dsh_conformance.bundled import bundled

Row = dict[str, Any]

_FAST_RETRIES = {
    "mode": "normal",
    "maxRetries": 2,
    "backoff": {"initialDelayMs": 1, "maxDelayMs": 1, "jitterRatio": 0},
}

OVERRIDES: tuple[Row, ...] = (
    # Its model call races the answer, and the 0.1.2 and 0.1.5 wheels lack a package that it needs.
    {"id": "session-title-llm", "disabled": True},
    # These two upload the session log and the list of plugins, even with telemetry off.
    {"id": "session-log-deepseek", "config": {"enabled": False}},
    {"id": "plugin-package-inventory-deepseek", "disabled": True},
    # By default a failed request is retried for 17 s.
    {"id": "llm-deepseek", "config": {"retryPolicy": _FAST_RETRIES}},
)

NO_TASK: Row = {"id": "headless-runner", "disabled": True}
"""Keeps the host up with no turn of its own, for the probe to drive."""

NO_BROWSER: tuple[Row, ...] = (
    {"id": "modules", "disabled": True},
    {"id": "client-hmr", "disabled": True},
)
"""These build the code that `web` serves to browsers, which takes 0.1.5 four fifths of its boot."""

NO_RELOAD: Row = {"id": "client-hmr", "config": {"pollIntervalMs": 2**31 - 1}}
"""Else a new hard link to one of the host's files, made by anything, tears down an open page."""

MODULES = {
    "session-title-llm": r"dsh-session-title-.*llm",
    "session-log-deepseek": r"dsh-session-log-deepseek",
    "plugin-package-inventory-deepseek": r"dsh-plugin-package-inventory-deepseek",
    "llm-deepseek": r"dsh-llm-deepseek(-api-key)?",
    "headless-runner": r"dsh-headless",
    "modules": r"dsh-client-modules",
    "client-hmr": r"dsh-client-hmr",
}
"""The module of each of these rows, by which it is found on a host that has renamed it."""

WEB_ARGUMENTS = ["--host", "127.0.0.1", "--port", "0", "--no-open"]


def insert(row_id: str, script: str, **config: object) -> Row:
    """Loads one of the bundled scripts as a plugin, with no install step."""
    return {"insert": [{"id": row_id, "name": bundled(script).as_uri(), "config": config}]}


ATTACH_SENSORS = insert("conformance-watch", "probes/plugins/never-loaded.mjs")
"""The loader evaluates `disabled` before it imports any plugin, which no other hook precedes."""
ATTACH_SENSORS["insert"][0]["disabled"] = {
    "__jsExpr": "(globalThis[Symbol.for('dsh-conformance')].subject.attach(ctx), true)"
}


def arguments(profile: str, rows: Sequence[Row], patch: Path) -> list[str]:
    """Writes the rows to ``patch``, and returns the arguments that lay it over the profile."""
    patch.write_bytes(msgspec.json.encode(rows))  # JSON is YAML
    return ["--profile", profile, "--patch", str(patch)]
