import shutil
from collections.abc import Iterator

from dsh_conformance.bundled import bundled
from dsh_conformance.engine.area import played_of, usable_trace
from dsh_conformance.engine.assertions import expect, forbid, given, has, in_order, require
from dsh_conformance.engine.evidence import Evidence
from dsh_conformance.engine.rule import FAIL, Finding
from dsh_conformance.engine.scenario import own, shared, shared_in
from dsh_conformance.launch.boot import MAIN, Boot, start
from dsh_conformance.launch.host import Host
from dsh_conformance.launch.testbed import Testbed
from dsh_conformance.protocol import actions, overlay
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.suites.host.forms import AreaOfForms, begin
from dsh_conformance.suites.host.shared_scenarios import (
    cancelled_run,
    completed_run,
    run_without_credential,
)
from dsh_conformance.suites.host.web import WebHost
from dsh_conformance.toolchain import sources

DOWNLOADED_ON_DEMAND = {"office-to-pdf": "@deepseek-ai/libreoffice-kit"}
"""Rows that are meant to stay inactive until the user has downloaded that package."""

SERVICES = "docs/cordis-tutorial/03-services.md"

area = AreaOfForms(
    "boot",
    "Loading plugins, and how a headless run ends.",
    source="apps/cli/reference/README.md",
)


@own(needs_pnpm=True, slow=True)
def linked_plugin(bed: Testbed) -> None:
    """Its run also serves to try a disposer that hangs, which would otherwise cost a boot."""
    plugin = shutil.copytree(bundled("probes/plugins/linked"), bed.home.user / "linked")
    add = ("plugin", "--profile", "headless", "add", f"link:{plugin}")
    bed.launcher.dsh(*add, command="plugin add")
    dump = bed.launcher.dsh("--profile", "headless", "--dump-config", command="dump-config")
    bed.recorder.note("config/dumped", listsPlugin="id: conformance-linked" in dump.stdout)
    start(bed, Boot(bed.script.prompt(), [actions.HookInstall("hang-disposer", MAIN)])).wait_exit()


@own()
def unloadable_plugin(bed: Testbed) -> None:
    rows = [*overlay.OVERRIDES, overlay.insert("unloadable", "probes/plugins/unloadable.mjs")]
    bed.launcher.dsh(*bed.launcher.patched("headless", rows), bed.script.prompt(), command="run")


@shared(live=True)
def late_service(host: Host) -> None:
    host.call(actions.ServiceInjectLate())
    for needs in ("object", "among-others"):
        begin(host, f"inject {needs}")
        host.call(actions.ServiceInjectLate(needs))


def _note_rows(host: Host, profile: str) -> None:
    inactive = set(host.call(actions.HostReady()) or ()) - set(host.call(actions.HostActiveRows()))
    for row in inactive & DOWNLOADED_ON_DEMAND.keys():
        if DOWNLOADED_ON_DEMAND[row] not in sources.package_directories(host.bed.cell.dsh):
            inactive.remove(row)
    host.note("host/rows", profile=profile, inactive=sorted(inactive))


@shared(live=True, repeatable=False)
def headless_rows(host: Host) -> None:
    _note_rows(host, "headless")


@shared_in(WebHost, repeatable=False)
def web_rows(web: WebHost) -> None:
    _note_rows(web.host, "web")


def _inactive_rows(evidence: Evidence) -> Iterator[Finding]:
    """One finding for each row, so that a known deviation excuses only its own."""
    for scenario in played_of((headless_rows, web_rows), evidence):
        rows = given(usable_trace(scenario, evidence), "host/rows")
        for row in rows["inactive"]:
            cause = f"the row {row} of {rows['profile']} is not active"
            yield Finding(FAIL, cause, records=[rows], trace=scenario.name)


area.add_rule(
    "every-row-becomes-active",
    "Every row of the `headless` and `web` profiles becomes active, unless it is disabled.",
    (headless_rows, web_rows),
    _inactive_rows,
)


@area.contract(completed_run)
def probe_loads_and_finishes(trace: Trace) -> None:
    """A plugin from a --patch overlay is applied before the first turn and lives to the exit."""
    loaded = given(trace, "probe/loaded")
    given(trace, "process/exit")
    in_order(loaded, expect(trace, "event:turn/start"), expect(trace, "probe/finished"))


@area.contract(linked_plugin)
def linked_plugin_is_in_config(trace: Trace) -> None:
    """A plugin added with `dsh plugin add link:` shows in --dump-config."""
    has(given(trace, "process/exit", command="plugin add"), code=0)
    has(given(trace, "process/exit", command="dump-config"), code=0)
    has(given(trace, "config/dumped"), listsPlugin=True)


@area.contract(linked_plugin)
def linked_plugin_runs(trace: Trace) -> None:
    """A plugin added with `dsh plugin add link:` is applied in the next run."""
    given(trace, "process/exit", command="plugin add", code=0)
    expect(trace, "plugin/applied", plugin="linked")


@area.contract(completed_run, source=SERVICES)
def llm_is_absent_at_apply(trace: Trace) -> None:
    """A plugin that does not inject `llm` is applied before that service exists."""
    has(given(trace, "plugin/applied", plugin="early"), llm=False)


@area.contract(completed_run, source=SERVICES)
def llm_is_present_with_an_agent(trace: Trace) -> None:
    """`ctx.get('llm')` finds the service once an agent exists."""
    given(trace, "event:turn/start")
    has(expect(trace, "agent/created"), llm=True)


@area.contract(late_service, source=SERVICES)
def hard_inject_waits(trace: Trace) -> None:
    """A plugin that injects a service is applied only after that service is provided."""
    provided = given(trace, "service/provided")
    in_order(provided, expect(trace, "plugin/applied", plugin="needs-late-service"))


@area.contract(completed_run, source=SERVICES)
def hard_inject_gets_llm(trace: Trace) -> None:
    """A plugin that injects `llm` is applied with that service in place."""
    given(trace, "plugin/applied", plugin="early")
    has(expect(trace, "plugin/applied", plugin="needs-llm"), llm=True)


@area.contract(unloadable_plugin)
def load_failure_fails_the_boot(trace: Trace) -> None:
    """A plugin that throws while it loads makes the host exit 1."""
    given(trace, "probe/loaded", plugin="unloadable")
    has(given(trace, "process/exit"), byItself=True, code=1)
    forbid(trace, "model/request", "the turn ran without the plugin")


@area.contract(completed_run)
def completed_turn_exits_0(trace: Trace) -> None:
    """A headless run whose turn completes exits 0."""
    given(trace, "event:turn/end", reason="completed")
    has(given(trace, "process/exit"), byItself=True, code=0)


@area.contract(cancelled_run)
def cancelled_turn_exits_1(trace: Trace) -> None:
    """A headless run whose turn is cancelled exits 1."""
    given(trace, "listener/cancelled")
    has(given(trace, "process/exit"), byItself=True, code=1)


@area.contract(run_without_credential)
def failed_turn_exits_1(trace: Trace) -> None:
    """A headless run whose turn fails exits 1."""
    given(trace, "event:turn/end", reason="error")
    has(given(trace, "process/exit"), byItself=True, code=1)


@area.contract(linked_plugin)
def hanging_disposer_is_cut_off(trace: Trace) -> None:
    """A disposer that never finishes cannot keep the process alive."""
    hanging = given(trace, "disposer/hanging")
    ended = given(trace.after(hanging), "process/exit")
    require(ended["byItself"], "the host was still running at the deadline", hanging, ended)
