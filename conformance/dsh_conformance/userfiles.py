"""Reads the files that users write, and says what is wrong with one."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from dsh_conformance.errors import UsageError

MAX_BYTES = 2**20
MAX_DEPTH = 64


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a TOML file, in which a misspelt key is an error."""


_T = TypeVar("_T", bound=Table)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UsageError(f"{path} is larger than 1 MiB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8; save it as UTF-8") from error


def read_toml(path: Path, shape: type[_T]) -> _T:
    try:
        content = tomllib.loads(read_text(path))
        _require_shallow(content, MAX_DEPTH)
        return msgspec.convert(content, shape)
    except RecursionError:
        raise UsageError(f"{path} is nested deeper than the limit of {MAX_DEPTH} levels") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: {_explain(str(error), shape)}") from error


def _require_shallow(value: object, levels: int) -> None:
    if levels < 0:
        raise RecursionError
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _require_shallow(item, levels - 1)


def _explain(problem: str, shape: type) -> str:
    unknown = re.match(r"Object contains unknown field `(.*?)`(?: - at `\$\.(.*)`)?$", problem)
    if unknown is None:
        return problem.replace("`$.", "`")
    key, table = unknown.groups()
    described = _struct_in(inspect.type_info(shape))
    for name in re.findall(r"(?:^|\.)([\w-]+)", table or ""):
        described = _struct_in(next(f.type for f in described.fields if f.encode_name == name))
    keys = [field.encode_name for field in described.fields]
    nearest = get_close_matches(key, keys, n=1, cutoff=0.5)
    hint = f"did you mean `{nearest[0]}`?" if nearest else f"the keys are {', '.join(keys)}"
    return f"unknown key `{key}`{f' in `{table}`' if table else ''}; {hint}"


def _struct_in(described: Any) -> inspect.StructType:
    """Through lists, optionals and annotations."""
    if isinstance(described, inspect.StructType):
        return described
    if isinstance(described, inspect.UnionType):
        containers = (inspect.StructType, inspect.ListType)
        return _struct_in(next(t for t in described.types if isinstance(t, containers)))
    return _struct_in(getattr(described, "item_type", None) or described.type)
