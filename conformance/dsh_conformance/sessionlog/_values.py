"""Questions about JSON values of any shape, answered as JavaScript would."""

import re
from typing import Any, TypeGuard

from dsh_conformance.sessionlog._model import InvalidLogError

MAX_SAFE_INTEGER = 2**53 - 1
ABSENT: Any = object()
"""The host tells a missing field from a null."""
_NAME = re.compile(r"[\w@][\w@./:-]{0,79}", re.ASCII)


def need(holds: object, rule: str, otherwise: str) -> None:
    if not holds:
        raise InvalidLogError(rule, otherwise)


def is_integer(value: object) -> TypeGuard[int]:
    return type(value) is int and abs(value) <= MAX_SAFE_INTEGER


def is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 <= value <= MAX_SAFE_INTEGER


def is_text(value: object) -> TypeGuard[str]:
    return type(value) is str and value != ""


def as_name(value: object) -> str | None:
    """Only a name is safe to print."""
    return value if isinstance(value, str) and _NAME.fullmatch(value) else None


def same(left: object, right: object) -> bool:
    """In Python, True equals 1."""
    return type(left) is type(right) and left == right


def fields(value: object) -> dict[str, Any]:
    return value if type(value) is dict else {}


def items(value: object) -> list[Any]:
    return value if type(value) is list else []
