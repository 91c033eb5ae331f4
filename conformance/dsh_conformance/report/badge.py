"""A badge for a README."""

from html import escape

from dsh_conformance.errors import Exit
from dsh_conformance.redaction import printable
from dsh_conformance.report.model import Report
from dsh_conformance.report.summary import SIGNATURE, coverage

_STATES = {
    Exit.OK: ("passing", "#2e7d32"),
    Exit.BROKEN: ("failing", "#c62828"),
    Exit.UNJUDGED: ("not judged", "#8a6d00"),
}


def render(report: Report) -> str:
    versions = list(dict.fromkeys(printable(cell.dsh) for cell in report.cells))
    label = f"DSH {', '.join(versions)}" if len(versions) <= 2 else f"{len(versions)} DSH versions"
    state, colour = _STATES[report.exit_code]
    if judged := coverage(report):
        state = f"{state} ({judged})"
    left, right = (round(len(text) * 6.6) + 12 for text in (label, state))
    return f"""<!-- {SIGNATURE} -->
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img">
<title>{escape(label)}: {state}</title>
<rect width="{left + right}" height="20" rx="3" fill="#555"/>
<rect x="{left}" width="{right}" height="20" rx="3" fill="{colour}"/>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">
<text x="{left / 2}" y="14">{escape(label)}</text><text x="{left + right / 2}" y="14">{state}</text>
</g></svg>
"""
