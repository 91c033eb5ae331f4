"""What a rule about the browser half can require of the evidence."""

from dsh_conformance.engine.rule import Inconclusive, NotApplicable
from dsh_conformance.suites.plugin import names, needs
from dsh_conformance.suites.plugin.evidence import PluginEvidence


def an_opened_page(seen: PluginEvidence) -> None:
    if not seen.packed["hasClient"]:
        raise NotApplicable("the plugin has no browser half")
    if seen.packed["skipsClient"]:
        raise NotApplicable("the browser half was left out")
    needs.loaded(seen)
    control = seen.ended(names.PAGE_CONTROL)
    if failure := control.first("scenario/failed"):
        raise Inconclusive(
            ("" if failure["byTool"] else "even without the plugin, ") + failure["error"]
        )
    if not control.first("page/turn", shown=True) or control.first("page/composer", covered=True):
        raise Inconclusive("even without the plugin, this host's page does not take a turn")
    page = seen.ended(names.PAGE)
    if page.is_finished and not page.first("page/opened"):
        raise Inconclusive("the plugin did not load in the boot that was to serve the page")


def a_started_app(seen: PluginEvidence) -> None:
    an_opened_page(seen)
    if not seen.page.first("page/opened", started=True):
        raise NotApplicable("the app did not start")
    if not seen.page.first("page/client", listed=True):
        raise NotApplicable("the page did not get the client")
