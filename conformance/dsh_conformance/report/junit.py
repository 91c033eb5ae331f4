"""JUnit XML: a suite for each cell. A known deviation is a skip, as pytest has an xfail."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dsh_conformance.errors import Exit
from dsh_conformance.redaction import printable
from dsh_conformance.report import changes
from dsh_conformance.report.model import CellReport, PluginChanges, Report
from dsh_conformance.report.summary import CONCLUSIONS, SIGNATURE, advice, coverage, outcome, title
from dsh_conformance.report.table import plugin_table, why

_TAGS = {"broken": "failure", "inconclusive": "error", "known": "skipped", "n/a": "skipped"}
_TAG_OF_STATUS = {"fail": "failure", "gated": "failure", "error": "error", "unsupported": "skipped"}
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(report: Report) -> str:
    root = Element("testsuites", name="dsh-conformance")
    if report.plugins:
        _add_plugins(root, report)
    for cell in () if report.plugins else report.cells:
        suite = SubElement(root, "testsuite", name=printable(title(report, cell)))
        _add_properties(suite, report, cell)
        _add_cell(suite, report, cell)
    for pair, comparison in changes.distinct(report.baseline):
        suite = SubElement(root, "testsuite", name=printable(f"baseline: {pair}"))
        broken = [section for section in changes.sections(comparison) if section.breaks]
        lines = [f"{section.heading}: {item}" for section in broken for item in section.items]
        _add_case(suite, "no regression", "failure" if broken else None, "it regressed", lines)
    if report.exit_code != Exit.OK and not [*root.iter("failure"), *root.iter("error")]:
        suite = SubElement(root, "testsuite", name="run")
        _add_case(suite, "something was judged", "error", CONCLUSIONS[report.exit_code], [])
    for element in (root, *root):
        element.attrib |= {name: str(len([*element.iter(tag)])) for name, tag in _COUNTED.items()}
    indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return f"{declaration}\n<!-- {SIGNATURE} -->\n{tostring(root, 'unicode')}\n"


def _add_plugins(root: Element, report: Report) -> None:
    """Of many plugins, each is one case in the suite of each host."""
    found = report.changes or PluginChanges()
    regressed = {(each.spec, each.new) for each in found.regressions}
    headings, rows = plugin_table(report)
    for column, heading in enumerate(headings):
        suite = SubElement(root, "testsuite", name=printable(heading))
        for cell in filter(None, (row.cells[column] for row in rows)):
            tag = _TAG_OF_STATUS.get(cell.status)
            if tag and found.against_baseline and (cell.spec, cell.title) not in regressed:
                tag = "skipped"
            lines = [*(f"{result.id}: {result.message}" for result in cell.results), cell.command]
            _add_case(suite, str(cell.subject), tag, why(cell), lines)


def _add_properties(suite: Element, report: Report, cell: CellReport) -> None:
    facts = {
        "date": report.date,
        "platform": cell.platform,
        "confinement": cell.confinement,
        "digest": cell.digest,
        "contracts": coverage(report),
    }
    properties = SubElement(suite, "properties")
    for name, value in facts.items():
        if value:
            SubElement(properties, "property", name=name, value=printable(value))


def _add_cell(suite: Element, report: Report, cell: CellReport) -> None:
    for result in cell.results:
        lines = [
            result.promise,
            *(f"{label}: {text}" for label, text in advice(result)),
            *map(str, result.offending),
            *result.diff,
            report.reproduce(cell, result),
        ]
        message = (
            f"known deviation: {result.deviation}" if outcome(result) == "known" else result.message
        )
        _add_case(suite, result.id, _TAGS.get(outcome(result)), message, lines)
    if cell.status != "pass" and all(result.expected for result in cell.results):
        tag = _TAG_OF_STATUS[cell.status]
        _add_case(suite, "host", tag, cell.reason, [])


def _add_case(suite: Element, name: str, tag: str | None, message: str, lines: list[str]) -> None:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=printable(name))
    if tag:
        detail = SubElement(case, tag, message=printable(message))
        detail.text = None if tag == "skipped" else "\n".join(map(printable, lines))
