"""The ``dsh`` fixture. Until a test asks for it, this pytest plugin imports and does nothing."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from dsh_conformance.launch.harness import Harness
    from dsh_conformance.toolchain.cell import Cell
    from dsh_conformance.toolchain.specs import DshSpec


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("dsh-conformance")
    for option, what in (("--dsh", "DSH"), ("--dsh-node", "Node")):
        summary = f"a {what} for the dsh fixture; repeatable"
        group.addoption(option, action="append", default=[], metavar="SPEC", help=summary)
    summary = "run plugins with your own rights, where nothing can confine them"
    group.addoption("--dsh-unconfined", action="store_true", help=summary)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "_dsh_cell" not in metafunc.fixturenames:
        return
    from dsh_conformance.errors import HarnessError
    from dsh_conformance.system.platform import require_posix
    from dsh_conformance.toolchain import specs

    try:
        require_posix()
        hosts = specs.parse_dsh(metafunc.config.getoption("dsh"))
        chosen = metafunc.config.getoption("dsh_node")
        cells = [cell for host in hosts for cell in _cells_of(host, chosen)]
    except HarnessError as error:
        pytest.fail(str(error), pytrace=False)
    metafunc.parametrize("_dsh_cell", cells, indirect=True)


def _cells_of(host: "DshSpec", chosen: list[str]) -> Iterator[object]:
    """A Node that the host excludes is skipped, unless that would leave the host untested."""
    from dsh_conformance.errors import UsageError
    from dsh_conformance.toolchain import engines, specs
    from dsh_conformance.versions import known

    version = host.version
    if not chosen and host.path is None and host.version in known().dsh:
        # They all accept the usual Node, so collecting the tests need not install them.
        reasons = dict.fromkeys(specs.parse_nodes([known().tool_node]), "")
    else:
        dsh = host.install()
        version = dsh.version if host.path else version
        nodes = specs.parse_nodes(chosen or [engines.one_node_for([dsh])])
        reasons = {n: engines.why_excluded(dsh, n.install(dsh).version) or "" for n in nodes}
    if all(reasons.values()):
        raise UsageError(f"{next(iter(reasons.values()))}; name one with --dsh-node")
    for node, reason in reasons.items():
        skip = pytest.mark.skipif(bool(reason), reason=reason)
        yield pytest.param((host, node), id=f"dsh{version}-node{node.version}", marks=skip)


@pytest.fixture
def _dsh_cell(request: pytest.FixtureRequest) -> "Cell":
    from dsh_conformance.toolchain.cell import Cell

    host, node = request.param
    installed = host.install()
    return Cell(installed, node.install(installed))


@pytest.fixture
def dsh(_dsh_cell: "Cell", request: pytest.FixtureRequest) -> Iterator["Harness"]:
    """A real DSH in a throwaway home, with a scripted model; once for each cell of the matrix."""
    from dsh_conformance.errors import HarnessError
    from dsh_conformance.launch.harness import Harness
    from dsh_conformance.launch.testbed import open_testbed
    from dsh_conformance.toolchain import npm
    from dsh_conformance.toolchain.confinement import confinement_for
    from dsh_conformance.toolchain.settings import Settings

    settings = Settings(unconfined=request.config.getoption("dsh_unconfined"))
    try:
        confinement_for(settings, foreign_code=True)
    except HarnessError as error:
        pytest.fail(str(error).replace("--unconfined", "--dsh-unconfined"), pytrace=False)
    npm.install_pnpm()
    with open_testbed(_dsh_cell, settings, request.node.name) as bed:
        yield Harness(bed)
