from dsh_conformance.engine.area import Area
from dsh_conformance.engine.assertions import given, has, require
from dsh_conformance.engine.rule import NotApplicable
from dsh_conformance.engine.scenario import own
from dsh_conformance.launch.launcher import Extras
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.protocol.trace import Record, Trace

area = Area("runtime", "What plugins need of Node itself. No host is started.")


@own(needs_host=False)
def node_features(bed: Testbed) -> None:
    argv = [bed.cell.node.binary, "--eval", "0"]
    bed.launcher.wait_exit(bed.launcher.spawn(argv, Extras(preload=["probes/runtime.cjs"])))


def _working(trace: Trace, feature: str) -> Record:
    tried = given(trace, "runtime/feature", feature=feature)
    require(tried["worked"], str(tried["error"]), tried)
    return tried


@area.contract(node_features)
def sqlite(trace: Trace) -> None:
    """node:sqlite loads without a flag and answers a query."""
    has(_working(trace, "sqlite"), answer=42)


@area.contract(node_features)
def fts5(trace: Trace) -> None:
    """SQLite has FTS5."""
    has(_working(trace, "fts5"), matches=1)


@area.contract(node_features)
def cjk_word_is_one_token(trace: Trace) -> None:
    """In FTS5 a CJK word matches and its two-character prefix does not."""
    if not given(trace, "runtime/feature", feature="fts5")["worked"]:
        raise NotApplicable("this Node has no FTS5")
    has(_working(trace, "cjk"), word=1, prefix=0)


@area.contract(node_features)
def file_fsync(trace: Trace) -> None:
    """A file can be fsynced."""
    _working(trace, "file-fsync")


@area.contract(node_features)
def directory_fsync(trace: Trace) -> None:
    """A directory can be fsynced."""
    _working(trace, "directory-fsync")


@area.contract(node_features)
def exclusive_link(trace: Trace) -> None:
    """Linking to a name that is taken fails with EEXIST and leaves the first file."""
    has(_working(trace, "link"), secondLink="EEXIST", holds="first")


@area.contract(node_features)
def replacing_rename(trace: Trace) -> None:
    """A rename replaces its target, and another link to the old file keeps the old content."""
    has(_working(trace, "rename"), holds="new", otherLinkHolds="old", sourceRemains=False)


@area.contract(node_features)
def zstd(trace: Trace) -> None:
    """node:zlib compresses and decompresses zstd."""
    has(_working(trace, "zstd"), roundTrip=True)
