"""Where the user's conda or mamba settings say that conda-forge is."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from dsh_conformance.errors import InstallError

CHANNEL = "conda-forge"
SYSTEM_FOLDERS = ("/etc/conda", "/var/lib/conda")


@dataclass(frozen=True)
class Mirror:
    url: str
    """Of the channel itself. It may hold a password."""
    origin: str
    """The file or variable that names it."""


def mirrors() -> list[Mirror]:
    """In the order in which to try them. As in conda, a channel's own entry beats the alias."""
    sources = list(_sources())[::-1]
    for key in (
        "mirrored_channels",
        "custom_multichannels",
        "channels",
        "custom_channels",
        "channel_alias",
    ):
        for origin, settings in sources:
            if urls := _urls(key, settings.get(key)):
                return [Mirror(url, origin) for url in urls]
    return []


def _urls(key: str, value: object) -> list[str]:
    if isinstance(value, dict):
        value = value.get(CHANNEL)
    entries = value if isinstance(value, list) else [value]
    texts = (os.path.expandvars(entry).strip() for entry in entries if isinstance(entry, str))
    urls = [text.rstrip("/") for text in texts if "://" in text]
    if key == "channels":
        return [url for url in urls if url.endswith(f"/{CHANNEL}")]
    if key in ("custom_channels", "channel_alias"):
        return [f"{url}/{CHANNEL}" for url in urls]
    return urls


def _sources() -> Iterator[tuple[str, dict[str, object]]]:
    """The weakest first."""
    for path in _files():
        try:
            settings = yaml.safe_load(path.read_bytes()) or {}
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError, PermissionError):
            continue
        except (OSError, yaml.YAMLError, ValueError, RecursionError):
            settings = None  # the error would quote the file, which may hold a password
        if not isinstance(settings, dict):
            raise InstallError(f"{path} cannot be read as a YAML mapping; repair or remove it")
        yield str(path), settings
    yield "CONDA_CHANNEL_ALIAS", {"channel_alias": os.environ.get("CONDA_CHANNEL_ALIAS")}
    yield "CONDA_CHANNELS", {"channels": os.environ.get("CONDA_CHANNELS", "").split(",")}


def _files() -> Iterator[Path]:
    variable, home = os.environ.get, Path.home()
    # The root of an installation of conda has its program in bin/ or condabin/.
    program = variable("CONDA_EXE")
    roots = [program and Path(program).parent.parent, variable("CONDA_ROOT")]
    config = Path(variable("XDG_CONFIG_HOME") or home / ".config", "conda")
    for folder in (*SYSTEM_FOLDERS, *roots, variable("MAMBA_ROOT_PREFIX"), config, home / ".conda"):
        yield from _files_in(folder)
    yield from (home / ".condarc", home / ".mambarc")
    yield from _files_in(variable("CONDA_PREFIX"))
    for name in ("CONDARC", "MAMBARC"):
        if chosen := variable(name):
            yield Path(chosen).expanduser()


def _files_in(folder: str | Path | None) -> Iterator[Path]:
    if folder:
        yield from (Path(folder, name) for name in (".condarc", "condarc", ".mambarc"))
        yield from sorted(Path(folder, "condarc.d").glob("*.y*ml"))
