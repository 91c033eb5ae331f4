"""The observer area on variants of the reference observer, which itself is in the gate."""

import pytest

from dsh_conformance.engine.job import CellWork
from dsh_conformance.plugins.packing import pack
from dsh_conformance.suites.host import web
from dsh_conformance.suites.observer import area
from dsh_conformance.suites.run.catalog import AreaScenarios
from dsh_conformance.toolchain.settings import Settings
from support import variants
from support.hosts import real_cell
from support.judging import verdict_of


@pytest.mark.samples
@pytest.mark.parametrize("name", variants.names("observer"))
def test_a_variant_fails_exactly_the_contracts_that_it_should(tmp_path, name):
    fails = variants.build("observer", name, tmp_path / name)
    work, plugins = (
        CellWork(real_cell()),
        {web.ROLE: pack(str(tmp_path / name), tmp_path / "packed")},
    )
    AreaScenarios(("observer",)).play([work], plugins, Settings())
    verdicts = {rule.id: verdict_of(rule, work.traces).verdict for rule in area.rules}
    assert {id_: v for id_, v in verdicts.items() if v != "pass"} == dict.fromkeys(fails, "fail")
