"""Signs that a newer host wrote a log. The newest format grows without a new number."""

import re

from dsh_conformance.sessionlog._formats import (
    ANNOUNCED_TYPES,
    HOST_NAMESPACES,
    HOST_TYPES,
    NEWEST_FORMAT,
    RULES_OF,
)
from dsh_conformance.sessionlog._model import NewerLogError
from dsh_conformance.sessionlog._values import as_name, need

MAX_SIGNS = 20
_TYPE = re.compile(r"[a-z][a-z0-9-]*(/[a-z0-9-]+)+")


class Growth:
    """Collects what the rules refuse, but a later release may have added."""

    def __init__(self, format: int | None) -> None:
        self._is_open = format == NEWEST_FORMAT
        self.signs: list[str] = []
        self.is_hosts_alone = False
        """No plugin had a hand in the log, so a type in any namespace is the host's."""

    def admit(self, what: str, name: object, rule: str, otherwise: str) -> None:
        """Takes an unknown name for a sign. It breaks the rule where the format no longer grows."""
        need(self._is_open and as_name(name), rule, otherwise)
        self.note(f"{what} `{name}`")

    def note(self, sign: str) -> None:
        if sign not in self.signs and len(self.signs) < MAX_SIGNS:
            self.signs.append(sign)

    def could_add(self, kind: str) -> bool:
        """Whether a later host could have this type: it has their form, and is not a retired one."""
        is_new = kind in ANNOUNCED_TYPES or kind not in HOST_TYPES
        return bool(self._is_open and is_new and as_name(kind) and _TYPE.fullmatch(kind))

    def is_hosts(self, kind: str) -> bool:
        namespace = kind.partition("/")[0]
        return self.could_add(kind) and (self.is_hosts_alone or namespace in HOST_NAMESPACES)

    def error(self, doubts: list[str]) -> NewerLogError:
        rules = RULES_OF[NEWEST_FORMAT]
        message = f"a newer host may have written it: DSH {rules} refuses {', '.join(self.signs)}"
        if doubts:
            message += f"; only that host can judge {', '.join(doubts)}"
        return NewerLogError(message, NEWEST_FORMAT, rules)
