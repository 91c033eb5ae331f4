"""The user's npm settings that say how to reach a registry. No other may change an install."""

import os
import re
from contextlib import suppress
from pathlib import Path

from dsh_conformance.protocol.launch import is_reserved

_SETTING = re.compile(r"(?i)p?npm_config_(.*)")
_OF_THE_REGISTRY = re.compile(
    r"(?i)(.*:)?registry|//.*|_auth.*|_password|username|(user|global)config|(https?.|no.?)?proxy"
    r"|ca|cafile|cert|key|strict.ssl|local.address|fetch.*|(prefer.)?offline"
)
_OF_THE_NETWORK = re.compile(r"(?i)(https?|no|all)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)")
_NAMES_A_FILE = re.compile(r"(?i)(config|file|CA_CERTS|CERT_DIR)$")


def unrelated_settings() -> list[str]:
    """A script of `npm publish --dry-run`, for one, inherits npm_config_dry_run."""
    found = filter(None, map(_SETTING.fullmatch, os.environ))
    return [setting[0] for setting in found if not _OF_THE_REGISTRY.fullmatch(setting[1])]


def variables() -> dict[str, str]:
    """For an installer whose environment is built from nothing."""
    names = {n for n in os.environ if _SETTING.fullmatch(n) or _OF_THE_NETWORK.fullmatch(n)}
    settings = {name: os.environ[name] for name in names - set(unrelated_settings())}
    theirs = {name: value for name, value in (settings | tokens()).items() if not is_reserved(name)}
    return theirs | {"npm_config_userconfig": str(_npmrc())}


def tokens() -> dict[str, str]:
    """What the user's .npmrc takes from the environment. If one is missing, pnpm ignores the file."""
    names = []
    with suppress(OSError):
        names = re.findall(r"\$\{(\w+)", _npmrc().read_text(errors="replace"))
    return {name: os.environ[name] for name in names if name in os.environ}


def files() -> tuple[Path, ...]:
    """The .npmrc files, and the certificates that they or the environment name."""
    named = [value for name, value in variables().items() if _NAMES_A_FILE.search(name)]
    with suppress(OSError):
        named += re.findall(
            r"(?m)(?:ca|cert|key)file\s*=\s*(.+)", _npmrc().read_text(errors="replace")
        )
    return tuple(Path(name.strip()).expanduser().absolute() for name in named if name.strip())


def _npmrc() -> Path:
    chosen = (
        value for name, value in os.environ.items() if name.lower() == "npm_config_userconfig"
    )
    return Path(next(chosen, "") or "~/.npmrc").expanduser().absolute()
