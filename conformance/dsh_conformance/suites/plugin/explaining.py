"""The page of each rule of `check`."""

import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import msgspec

from dsh_conformance.errors import UsageError
from dsh_conformance.suites.plugin.suite import RULES


class Explanation(msgspec.Struct, forbid_unknown_fields=True):
    why: str
    wrong: str
    right: str
    language: str = "js"


@cache
def explanations() -> dict[str, Explanation]:
    text = Path(__file__).with_name("explanations.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Explanation])


def page(rule_id: str) -> str:
    """In Markdown."""
    promises = {rule.id: rule.promise for rule in RULES}
    if rule_id not in promises:
        (nearest,) = get_close_matches(rule_id, promises, n=1, cutoff=0)
        raise UsageError(f"no check has the id {rule_id}; did you mean {nearest}?")
    explained = explanations()[rule_id]
    sections = {
        "What must hold": promises[rule_id],
        "Why it matters": explained.why,
        "Wrong": f"```{explained.language}\n{explained.wrong}\n```",
        "Right": f"```{explained.language}\n{explained.right}\n```",
    }
    return f"# {rule_id}\n" + "".join(f"\n## {name}\n\n{text}\n" for name, text in sections.items())
