"""What the controller tells the workers, and what they send back inside pytest's reports."""

from typing import Any

import msgspec

from dsh_conformance.launch.settings import Settings


class PlannedCell(msgspec.Struct, frozen=True):
    """Specs, not paths: a worker on another machine installs its own hosts."""

    key: str
    dsh: str
    node: str


class Plan(msgspec.Struct, frozen=True):
    cells: list[PlannedCell]
    only: list[str]
    settings: Settings
    trial: Any = None
    """For a check, what it installs and how; the suite proper has none."""


class CellEvidence(msgspec.Struct):
    traces: bytes
    packages: dict[str, str]
    overrides: list[dict[str, Any]]
    confinement: str
