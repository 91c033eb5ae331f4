"""Reference plugins with one mistake laid over them."""

import shutil
import tomllib

from support.command import REPOSITORY

FIXTURES = REPOSITORY / "fixtures"


def names(subject):
    return sorted(path.stem for path in (FIXTURES / f"{subject}-variants").glob("*.toml"))


def read(subject, name):
    return tomllib.loads((FIXTURES / f"{subject}-variants" / f"{name}.toml").read_text())


def build(subject, name, directory):
    """The contracts that it must fail."""
    variant = read(subject, name)
    shutil.copytree(FIXTURES / variant.get("of", f"reference-{subject}"), directory)
    for edit in variant["edit"]:
        path = directory / edit["file"]
        assert path.read_text().count(edit["old"]) == 1
        path.write_text(path.read_text().replace(edit["old"], edit["new"]))
    return set(variant["fails"])
