"""The HTML report in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="needs chromium on PATH")
@pytest.mark.parametrize("width", [1280, 375])
def test_a_reader_gets_from_the_matrix_to_a_timeline(gate, width):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER).new_page()
        page.set_viewport_size({"width": width, "height": 800})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((gate.out / "report.html").as_uri())
        assert len(requests) == 1
        expect(page.locator(".matrix td b")).to_have_text(["unsupported", "pass"] * 2)

        page.locator("summary", has_text="known deviations").click()
        finding = page.locator("article", has_text="pre-step.session-start-event-fires")
        expect(finding.get_by_text("agent/created session=subject")).to_be_visible()

        expect(finding.locator("p code")).to_contain_text(["agent/session-start"])

        page.locator("summary b", has_text="teardown").click()
        page.locator("tr", has_text="teardown.stream-survives-disposal").get_by_role(
            "link"
        ).last.click()
        timeline = page.locator("figure:target")
        expect(timeline).to_be_in_viewport()
        for lane in ("pre-step", "flush", "stream", "disposal"):
            assert timeline.locator(f"svg.{lane} path").bounding_box()["width"] > 0

        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
