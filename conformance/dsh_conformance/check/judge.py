"""From the traces of a check to results. It needs no host."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from dsh_conformance.check.checks import CHECKS
from dsh_conformance.check.finding import Check, Finding
from dsh_conformance.check.observed import Observed
from dsh_conformance.check.refusals import excuse_for
from dsh_conformance.report.model import Reach, Result, Status
from dsh_conformance.suite.checks import Inconclusive, NotApplicable
from dsh_conformance.suite.contract import MAX_OFFENDING
from dsh_conformance.trace import Trace
from dsh_conformance.versions import canonical, node_is_supported

MAX_FINDINGS = 5


def story_check(name: str) -> Check:
    return Check(
        f"scenario.{name}", f"The plugin's own scenario `{name}` holds.", partial(_story, name)
    )


def _story(name: str, seen: Observed) -> Iterator[Finding]:
    _ = seen.running
    trace = seen.trace(f"scenario-{name}")
    remedy = "Fix the plugin, or the scenario in dsh-conformance.toml."
    for unmet in trace.all("story/expected", met=False):
        yield Finding(
            True,
            f"step {unmet['step']} misses {unmet['what']}",
            remedy,
            [unmet],
            trace=trace.scenario,
        )
    for failure in trace.all("scenario/failed"):
        yield Finding(True, failure["error"], remedy, [failure], trace=trace.scenario)
    if not trace.first("scenario/"):
        raise Inconclusive("the scenario left no trace")


def judge_hosts(hosts: Sequence[tuple[str, Mapping[str, Trace]]]) -> list[list[Result]]:
    """The hosts are those of one Node, oldest first, each with its traces."""
    observed: list[Observed] = []
    judged: list[list[Result]] = []
    first_affected: dict[str, str] = {}
    for dsh, traces in hosts:
        seen = Observed(dsh, traces, tuple(observed))
        checks = (*CHECKS, *map(story_check, _stories(seen)))
        if reason := why_unjudged(traces):
            results = [Result.of(c.id, c.promise, "inconclusive", reason) for c in checks]
        else:
            results = [_result(check, seen) for check in checks]
        for result in results:
            if result.verdict in ("fail", "warn"):
                result.since = result.since or first_affected.setdefault(result.id, dsh)
            elif result.verdict == "pass":
                first_affected.pop(result.id, None)
        observed.append(seen)
        judged.append(results)
    return judged


def _stories(seen: Observed) -> list[str]:
    return list(seen.packed["scenarios"] or ())


def why_unjudged(traces: Mapping[str, Trace]) -> str | None:
    """What is wrong that is not the plugin's fault."""
    for name, problem in (("control", "even without the plugin, "), ("install", "")):
        trace = traces.get(name) or Trace(name)
        if failure := trace.first("scenario/failed"):
            return f"{problem}{failure['error']}"
        if not trace.is_finished:
            return f"the {name} left no whole trace"
    if not traces["control"].first("tour/turn", step="text", reason="completed"):
        return "even without the plugin, no turn completes on this host"
    if past_limit := (traces.get("tour") or Trace("")).first("scenario/failed", pastLimit=True):
        return str(past_limit["error"])
    installed = traces["install"].first("install/failed") is None
    if installed and not (traces.get("tour") or Trace("")).first("scenario/"):
        return "the tour left no whole trace"
    return None


def _result(check: Check, seen: Observed) -> Result:
    try:
        findings = sorted(check.find(seen), key=lambda finding: not finding.harm)
    except NotApplicable as absence:
        return Result.of(check.id, check.promise, "not-applicable", str(absence))
    except Inconclusive as missing:
        return Result.of(check.id, check.promise, "inconclusive", str(missing))
    excuses = [(finding, excuse_for(finding, seen)) for finding in findings]
    findings = [finding for finding, excuse in excuses if not excuse]
    for finding, excuse in excuses:
        is_open = finding.harm and not _acceptance(check.id, finding, seen)
        if excuse and is_open and not any(each.harm for each in findings):
            doubt = f"the confinement refused {excuse}, and then: {finding.cause}"
            return Result.of(check.id, check.promise, "inconclusive", doubt, finding.trace)
    if not findings:
        return Result.of(check.id, check.promise, "pass")
    reasons = {id(finding): _acceptance(check.id, finding, seen) for finding in findings}
    open_findings = [finding for finding in findings if not reasons[id(finding)]]
    worst, *others = open_findings or findings
    more = [f"{len(others) - MAX_FINDINGS} more"] * (len(others) > MAX_FINDINGS)
    message = "; ".join([worst.cause, *(other.cause for other in others[:MAX_FINDINGS]), *more])
    result = Result.of(
        check.id, check.promise, "fail" if worst.harm else "warn", message, worst.trace
    )
    result.offending = list(worst.records[:MAX_OFFENDING])
    result.location, result.since, result.remedy = worst.location, worst.since, worst.remedy
    if not open_findings:
        result.expected, result.deviation = True, reasons[id(worst)]
    return result


def _acceptance(check_id: str, finding: Finding, seen: Observed) -> str | None:
    for entry in seen.trace("install").all("install/accepted", id=check_id):
        applies = not entry["dsh"] or seen.dsh in map(canonical, entry["dsh"])
        if applies and entry["containing"] in finding.cause:
            return str(entry["reason"])
    return None


def status(node: str, traces: Mapping[str, Trace], results: list[Result]) -> tuple[Status, str]:
    if broken := [result.id for result in results if result.is_broken]:
        return "fail", f"not as expected: {', '.join(broken)}"
    if reason := why_unjudged(traces):
        return "error" if node_is_supported(node) else "unsupported", reason
    if doubted := [result for result in results if not result.expected]:
        return "error", doubted[0].message
    return "pass", ""


def reach(dsh: str, traces: Mapping[str, Trace]) -> Reach | None:
    """Which of the plugin's listeners, tools and commands ran in any phase, and which never did."""
    seen = Observed(dsh, traces)
    if not seen.is_loaded:
        return None
    own = [
        t
        for name, t in traces.items()
        if name in ("tour", "reopen") or name.startswith("scenario-")
    ]
    records = Trace("", tuple(record for trace in own for record in trace.records))

    def listeners(kind: str) -> set[str]:
        return {
            f"listener {r['event']}" + (f" ({r['at']})" if r["at"] else "")
            for r in records.all(kind)
        }

    has = listeners("watch/listener")
    has |= {f"tool {name}" for name in seen.added("tour/offered", "tools")}
    has |= {f"tool {record['tool']}" for record in records.all("watch/tool")}
    has |= {f"command /{name}" for name in seen.added("tour/offered", "commands")}
    ran = listeners("watch/listener-ran")
    ran |= {
        f"tool {r['tool']}" for r in records.all("watch/tool-result") if r["code"] != "INVALID_ARGS"
    }
    ran |= {f"command /{record['command']}" for record in records.all("command/result")}
    return Reach(seen.packed["profile"], sorted(has & ran), sorted(has - ran), sorted(seen.effects))
