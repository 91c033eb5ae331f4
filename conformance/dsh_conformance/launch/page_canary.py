"""The client plugin of ours that uses each promise of the page, and misbehaves for each sensor."""

import shutil

from dsh_conformance.bundled import bundled
from dsh_conformance.launch.harness import Harness
from dsh_conformance.plugins.plugin import Plugin

NAME = "conformance-page-canary"


def add_page_canary(harness: Harness) -> None:
    """The host serves a client only from a package, so it is copied into the profile."""
    modules = harness.bed.home.profile("web") / "node_modules"
    shutil.copytree(bundled("probes/page/canary"), modules / NAME)
    plugin = Plugin(
        name=NAME,
        version="1.0.0",
        rows=["page-canary"],
        modules=[NAME],
        by_hand=[{"id": "page-canary", "name": NAME}],
        patch_problem=None,
        has_bom=False,
        has_web_client=True,
    )
    harness.add_subject(plugin)
