"""Every contract about the host is seen to fail on a real host."""

from functools import cache

import pytest

from dsh_conformance.suites.run.catalog import CONTRACTS
from dsh_conformance.suites.run.deviations import deviations
from support import breaks
from support.hosts import HostCopy

ROUNDS = breaks.rounds()
OF_THE_HOST = {
    id_
    for id_, rule in CONTRACTS.items()
    if rule.about == "host" and not id_.startswith("runtime.")
}
BROKEN = {id_ for each in breaks.BREAKS.values() for id_ in each.fails}
SEEN_TO_FAIL = BROKEN | {entry.id for entry in deviations().contract}


def test_each_contract_has_a_break_a_deviation_or_an_exception():
    assert not OF_THE_HOST - SEEN_TO_FAIL - breaks.EXCEPTIONS.keys()


def test_each_exception_is_needed_and_has_a_reason():
    assert not breaks.EXCEPTIONS.keys() - (OF_THE_HOST - SEEN_TO_FAIL)
    assert all(breaks.EXCEPTIONS.values())


def test_each_break_names_contracts_that_exist():
    assert not BROKEN - CONTRACTS.keys()


def test_each_contract_names_its_source():
    assert not [id_ for id_ in OF_THE_HOST if not CONTRACTS[id_].source]


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    """One copy of each host serves all breaks, which keeps Node's compile cache warm."""
    return cache(lambda version: HostCopy(tmp_path_factory.mktemp("broken") / "host", version))


@pytest.mark.samples
@pytest.mark.parametrize("together", ROUNDS, ids=[each[0].name for each in ROUNDS])
def test_breaks_that_share_a_boot_fail_their_contracts(copy_of, together):
    survivors = breaks.survivors(copy_of(together[0].dsh), together)
    assert not survivors, str(survivors)


@pytest.mark.sweep
@pytest.mark.parametrize("name", breaks.BREAKS)
def test_each_break_alone_fails_its_contracts(copy_of, name):
    alone = breaks.BREAKS[name]
    survivors = breaks.survivors(copy_of(alone.dsh), [alone])
    assert not survivors, str(survivors)
