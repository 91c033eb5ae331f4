"""``dsh-conformance init``"""

from pathlib import Path

from dsh_conformance.console import tell
from dsh_conformance.errors import UsageError
from dsh_conformance.suites.plugin.config import FILE

_TEMPLATES = Path(__file__).with_name("templates")
_FILES = {FILE: "config.toml", ".github/workflows/dsh-conformance.yml": "workflow.yml"}


def init(directory: Path, action: str | None) -> None:
    """Writes what is missing, and leaves what is there."""
    if not (directory / "package.json").is_file():
        raise UsageError("run init in a plugin's directory: there is no package.json here")
    for name, template in _FILES.items():
        path = directory / name
        text = (_TEMPLATES / template).read_text(encoding="utf-8")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text.replace("OWNER/dsh-conformance@main", action) if action else text)
        except FileExistsError:
            print(f"Kept {name}, which was there already")
        else:
            print(f"Wrote {name}")
            if template == "workflow.yml" and not action:
                tell(
                    f"In {name}, replace OWNER with the owner of the dsh-conformance that you use."
                )
