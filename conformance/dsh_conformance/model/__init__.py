"""A scripted model on loopback that speaks both of DSH's wire protocols."""

from dsh_conformance.model.ask import Ask
from dsh_conformance.model.script import (
    ANSWER,
    Fault,
    Gate,
    HttpError,
    Reasoning,
    Reply,
    ToolCall,
    Usage,
)
from dsh_conformance.model.server import ScriptedModel

__all__ = [
    "ANSWER",
    "Ask",
    "Fault",
    "Gate",
    "HttpError",
    "Reasoning",
    "Reply",
    "ScriptedModel",
    "ToolCall",
    "Usage",
]
