import re
import shlex

import pytest

from dsh_conformance.suites.plugin import explaining, suite
from dsh_conformance.suites.run.catalog import AREAS, RULES
from generate import DOCS, pages
from support.command import REPOSITORY

PAGES = [*REPOSITORY.glob("*.md"), *DOCS.glob("*.md"), *DOCS.glob("zh/*.md")]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_generated_pages_are_current():
    for name, text in pages().items():
        assert (DOCS / name).read_text(encoding="utf-8") == text, "run: nox -s docs"


def test_each_rule_of_check_has_a_page_and_no_other_page_is_left(cli):
    ids = {rule.id for rule in suite.RULES}
    assert {page.stem for page in DOCS.glob("rules/*")} == set(explaining.explanations()) == ids
    assert cli("explain", "tools.work").stdout in (DOCS / "rules/tools.work.md").read_text()
    assert "did you mean tools.work?" in cli("explain", "tool.works").stderr


@each_page
def test_contract_ids_exist(page):
    areas = "|".join(area.name for area in AREAS)
    named = re.findall(rf"`((?:{areas})\.[a-z0-9]+-[a-z0-9-]+)`", page.read_text(encoding="utf-8"))
    assert set(named) <= {*RULES, *(rule.id for rule in suite.RULES)}


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.sweep
@each_page
def test_the_commands_run(cli, tmp_path, page):
    for name in ("fixtures", "reports/matrix"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).symlink_to(REPOSITORY / name)
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    # The bare `run` is the gate.
    for arguments in re.findall(r"(?m)^dsh-conformance (\w+ .+)$", "".join(blocks)):
        outcome = cli(*shlex.split(arguments))
        assert outcome.code == any(
            plugin in arguments for plugin in ("dead-listener", "settings-register")
        ), outcome.stdout + outcome.stderr


def test_ci_runs_the_readmes_test_command():
    command = (REPOSITORY / ".ci/run").read_text().partition("test command.\n")[2].splitlines()[0]
    assert f"\n{command}\n" in (REPOSITORY / "README.md").read_text(encoding="utf-8")
