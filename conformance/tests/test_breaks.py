"""Every contract about the host is seen to fail on a real host."""

from functools import cache

import pytest

from support import breaks
from support.hosts import HostCopy

ROUNDS = breaks.rounds()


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
