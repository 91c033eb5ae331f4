"""The observer area on variants of the reference observer, which itself is in the gate."""

import pytest

from dsh_conformance.launch.settings import Settings
from dsh_conformance.suite import stage
from dsh_conformance.suite.areas.observer import area
from support import variants
from support.hosts import real_cell


@pytest.mark.parametrize("name", variants.names("observer"))
def test_a_variant_still_applies(tmp_path, name):
    assert variants.build("observer", name, tmp_path / name)


@pytest.mark.sweep
@pytest.mark.parametrize("name", variants.names("observer"))
def test_a_variant_fails_exactly_the_contracts_that_it_should(tmp_path, name):
    fails = variants.build("observer", name, tmp_path / name)
    traces = stage.play(real_cell(), Settings(observer=str(tmp_path / name)), area.scenarios).traces
    verdicts = {contract.id: contract.judge(traces).verdict for contract in area.contracts}
    assert {id_: v for id_, v in verdicts.items() if v != "pass"} == dict.fromkeys(fails, "fail")
