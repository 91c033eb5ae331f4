"""``dsh-conformance init``"""

import json
import re
from importlib import metadata
from pathlib import Path

from dsh_conformance.console import tell
from dsh_conformance.errors import HarnessError, UsageError
from dsh_conformance.suites.plugin.config import FILE

_TEMPLATES = Path(__file__).with_name("templates")
_WORKFLOW = ".github/workflows/dsh-conformance.yml"
_REPORTS = "/reports/latest/"


def init(directory: Path, action: str | None) -> None:
    """Writes what is missing, and leaves what is there."""
    if not (directory / "package.json").is_file():
        raise UsageError("run init in a plugin's directory: there is no package.json here")
    config, workflow = (
        (_TEMPLATES / name).read_text(encoding="utf-8") for name in ("config.toml", "workflow.yml")
    )
    if not (directory / FILE).exists():
        config += _scenario_for_its_tools(directory)
    _write(directory, FILE, config)
    if action := action or own_origin():
        workflow = workflow.replace("OWNER/dsh-conformance@main", action)
    if _write(directory, _WORKFLOW, workflow) and not action:
        tell(f"In {_WORKFLOW}, replace OWNER with the owner of the dsh-conformance that you use.")
    _ignore_the_reports(directory / ".gitignore")
    print("To have `npm test` check the plugin, put this under `scripts` in package.json:")
    print('  "test": "dsh-conformance check ."')


def _write(directory: Path, name: str, text: str) -> bool:
    (directory / name).parent.mkdir(parents=True, exist_ok=True)
    try:
        with (directory / name).open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        print(f"Kept {name}, which was there already")
        return False
    print(f"Wrote {name}")
    return True


def _scenario_for_its_tools(directory: Path) -> str:
    try:
        from dsh_conformance.system.platform import require_posix

        require_posix()
        from dsh_conformance.suites.plugin.first_scenario import first_scenario

        return first_scenario(directory)
    except HarnessError as error:
        tell(f"No scenario was written for its tools: {error}")
        return ""


def own_origin() -> str | None:
    """The repository and commit that this tool was installed from, if that is on GitHub."""
    origin = json.loads(
        metadata.distribution("dsh-conformance").read_text("direct_url.json") or "{}"
    )
    repository = re.search(r"[/@]github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?$", origin.get("url", ""))
    commit = origin.get("vcs_info", {}).get("commit_id")
    return f"{repository[1]}@{commit}" if repository and commit else None


def _ignore_the_reports(path: Path) -> None:
    """It only appends, with the line ending that the file has."""
    content = path.read_bytes() if path.exists() else b""
    if re.search(rb"(?m)^(\xef\xbb\xbf)?/?reports(/latest)?/?\r?$", content) or b"\0" in content:
        return
    ending = b"\r\n" if b"\r\n" in content else b"\n"
    with path.open("ab") as file:
        file.write(
            (ending if content[-1:] not in (b"", b"\n") else b"") + _REPORTS.encode() + ending
        )
    print(f"Added {_REPORTS} to .gitignore")
