from dsh_conformance.suites.api import models
from dsh_conformance.suites.api.declare import ApiArea

api = ApiArea(
    "settings",
    "A plugin's settings: a section from `register` up to 0.1.5, and its volatile fields from 0.2.1.",
    source="docs/subsystems/settings.md",
    profile="web",
)

api.agrees_with(
    models.SETTINGS,
    "`update` keeps the fields that were saved earlier, and `replace(ns, {})` goes back to the defaults.",
)
api.contract(
    "update-reaches-the-running-plugin",
    "When `update` resolves, the plugin reads the new value and is told, but is not applied again.",
    {"word": "live", "told": ["live"], "appliedAgain": 0},
)
api.contract(
    "update-is-stored-and-announced",
    "When `update` resolves, the value is on disk, and `settings/document-updated` has fired.",
    {"isOnDisk": True, "isAnnounced": True},
)
api.contract(
    "stale-revision-is-refused",
    "A stale revision gives `SETTINGS_CONFLICT`, and the value stays.",
    {"code": "SETTINGS_CONFLICT", "word": "current"},
)
api.contract(
    "bad-update-is-refused",
    "A value off the schema and an unknown namespace are refused, and the values stay.",
    {"offTheSchema": "refused", "unknownNamespace": "refused", "isUnchanged": True},
)
api.contract(
    "secrets-can-be-redacted",
    "`describe({redactSecrets: true})` holds no secret field's value anywhere, and lists its path.",
    {"redacted": ["public"], "listed": ["token"], "whole": ["public", "secret"]},
)
