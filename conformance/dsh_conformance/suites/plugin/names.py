"""The names of the traces of a check, and of the steps of its tour."""

from enum import StrEnum

INSTALL = "install"
CONTROL = "control"
CANARY = "sensor-test"
TOUR = "tour"
HEADLESS_TOUR = "headless-tour"
REOPEN = "reopen"
REOPEN_WITHOUT = "reopen-without"
REMOVED = "removed"
UPGRADE = "upgrade"
UPGRADE_CONTROL = "upgrade-control"
PAGE = "page"
PAGE_CONTROL = "page-control"
OF_EACH_PROFILE = (INSTALL, CONTROL, CANARY, TOUR)


def of_scenario(name: str) -> str:
    return f"scenario-{name}"


def in_second_profile(name: str) -> str:
    return f"second-profile-{name}"


class Step(StrEnum):
    """Besides these, each batch of tools and each command is a step."""

    BOOT = "boot"
    TEXT = "text"
    BUILTIN_TOOL = "builtin-tool"
    FILE_TOOLS = "file-tools"
    OFFERS = "offers"
    BRACES = "braces"
    AFTER_BRACES = "after-braces"
    CANCEL = "cancel"
    MODEL_FAILURE = "model-failure"
    OUTAGE = "outage"
    CUT_STREAM = "cut-stream"
    ELSEWHERE = "elsewhere"
    IMAGE = "image"
    SUBAGENT = "subagent"
    SETTINGS = "settings"
    COMPACTION = "compaction"
    AFTER_COMPACTION = "after-compaction"
    EXIT = "exit"
    REOPENED = "reopened"
    OFF_AND_ON = "off-and-on"
    CANARY = "sensor-test"


class PageStep(StrEnum):
    START = "start"
    TURN = "turn"
    TOOLS = "tools"
    SESSION = "session"
    VIEWS = "views"
    SETTINGS = "settings"
    PANELS = "panels"
    RELOAD = "reload"
    BUTTONS = "buttons"
