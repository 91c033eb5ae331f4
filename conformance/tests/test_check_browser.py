"""`check` on browser halves, in a real browser."""

import io
import os
import shutil
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from counterexamples.clients import ALL_THE_REST, HEALTHY, HEALTHY_SERVER, LOCKING_OUT, SLOW
from dsh_conformance.errors import InstallError
from dsh_conformance.toolchain import browser
from support.command import NEWEST, SEED_ERA, processes_in
from support.hosts import HostCopy
from support.plugins import client, findings, write_client_plugin
from support.variants import FIXTURES

samples, sweep = pytest.mark.samples, pytest.mark.sweep
TALLY = FIXTURES / "plugins/healthy-page-tally"


def assert_found(cli, tmp_path, faulty, *hosts):
    plugin = write_client_plugin(tmp_path / "plugin", faulty.client, faulty.server, faulty.patch)
    (temp := tmp_path / "temp").mkdir()
    outcome = cli(
        "check", plugin, *(f"--dsh={each}" for each in hosts or faulty.hosts), TMPDIR=temp
    )
    found = findings(outcome.report["cells"][-1])
    verdicts = {id_: result["verdict"] for id_, result in found.items()}
    assert (outcome.code, verdicts) == (1, dict.fromkeys(faulty.says, "fail")), outcome.stdout
    for id_, words in faulty.says.items():
        assert not [each for each in words if each not in found[id_]["message"]], outcome.stdout
    assert (processes_in(temp), list(temp.iterdir())) == ([], [])
    return outcome, found


@pytest.mark.parametrize(
    "dsh", [pytest.param(NEWEST, marks=samples), pytest.param(SEED_ERA, marks=sweep)]
)
@pytest.mark.parametrize("name", LOCKING_OUT)
def test_a_client_that_locks_the_user_out_gets_one_finding(cli, tmp_path, name, dsh):
    outcome, _ = assert_found(cli, tmp_path, LOCKING_OUT[name], dsh)
    assert "The page when it fails to start" in (outcome.out / "report.html").read_text()


@samples
def test_each_fault_that_leaves_the_app_running_is_found_at_its_line(cli, tmp_path):
    _, found = assert_found(cli, tmp_path, ALL_THE_REST)
    lines = ALL_THE_REST.client.splitlines()
    for id_, code in {"buttons-work": "startSession", "calls-succeed": "/sample/status"}.items():
        file, _, line = found[f"browser.{id_}"]["location"].partition(":")
        assert (file, code in lines[int(line) - 1]) == ("client.js", True)


@sweep
@pytest.mark.parametrize("name", SLOW)
def test_a_fault_that_takes_longer_to_show(cli, tmp_path, name):
    assert_found(cli, tmp_path, SLOW[name])


def colours_in(jpeg):
    """Whether the picture has pure red, and pure green."""
    count = """async (jpeg) => {
        const image = await createImageBitmap(await (await fetch(`data:image/jpeg;base64,${jpeg}`)).blob())
        const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d')
        canvas.drawImage(image, 0, 0)
        const { data } = canvas.getImageData(0, 0, image.width, image.height)
        return [0, 1].map((at) => data.some((value, i) => i % 4 === at && value - data[i + 1 - 2 * at] > 150))
    }"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser.install()).new_page()
        return page.evaluate(count, jpeg)


@pytest.mark.parametrize(
    "dsh", [pytest.param(NEWEST, marks=samples), pytest.param(SEED_ERA, marks=sweep)]
)
def test_what_only_looks_suspicious_is_clean_and_no_secret_is_pictured(cli, tmp_path, dsh):
    plugin = write_client_plugin(tmp_path / "plugin", HEALTHY, HEALTHY_SERVER)
    (plugin / "dsh-conformance.toml").write_text(
        'profile = "web"\n[config]\nkey = "MMMM-WWWW-1234"'
    )
    outcome = cli("check", plugin, "--dsh", dsh)
    assert (outcome.code, findings(outcome.cell)) == (0, {}), outcome.stdout
    reach = outcome.cell["reach"]
    assert "entry mine in tool.call.toolview" in reach["ran"]
    assert "entry in another-plugin.panel" in reach["never_ran"]
    page = outcome.traces(outcome.cell)["page"]
    picture = page.first("page/screenshot", entry="key")["jpeg"]
    assert colours_in(picture) == [False, True]
    assert page.first("page/screenshot", slot="tool.call.toolview")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=browser.install()).new_page()
        tab.goto((outcome.out / "report.html").as_uri())
        assert tab.locator(f"img[src$='{picture}']").evaluate("(image) => image.naturalWidth") > 0
    assert "token=" not in repr(page)


@sweep
def test_a_scenario_clicks_and_expects_text(cli, tmp_path):
    step = (
        'prompt = "Hi", click = ["Settings", "Tally", "Count again"], page_shows = ["so far: {}"]'
    )
    scenarios = (f'[[scenario]]\nname = "{n}"\nstep = [{{ {step.format(n)} }}]' for n in (1, 2))
    (config := tmp_path / "config.toml").write_text("\n".join(scenarios))
    outcome = cli("check", TALLY, "--dsh", NEWEST, "--config", config, "--timeout", "15")
    assert outcome.results["scenario.1"]["verdict"] == "pass", outcome.stdout
    assert outcome.failed == {"scenario.2"}


@sweep
def test_the_fixture_has_a_page(dsh):
    dsh.install(TALLY, profile="web")
    page = dsh.page
    assert dsh.turn("Hello", "Good morning").reason == "completed"
    assert page.shows("Good morning")
    page.click("Settings")
    page.click("Tally")
    assert page.shows("Turns so far: 1")
    page.escape()
    assert page.lacks("Turns so far")


@sweep
def test_a_hard_link_to_the_hosts_files_does_not_disturb_the_page(dsh, tmp_path):
    dsh.install(TALLY, profile="web")
    page = dsh.page
    HostCopy(tmp_path / "linked", dsh.version)
    assert dsh.turn("Hello", "Good morning").reason == "completed"
    assert (page.shows("Good morning"), dsh.trace().all("page/error")) == (True, [])


@sweep
def test_without_a_browser_the_server_half_is_judged_and_the_output_says_so(cli):
    missing = {browser.VARIABLE: "no-such-browser"}
    unjudged = cli("check", TALLY, "--dsh", NEWEST, **missing)
    assert (unjudged.code, unjudged.results["turns.complete"]["verdict"]) == (3, "pass")
    assert "no-such-browser" in unjudged.stdout
    halved = cli("check", TALLY, "--dsh", NEWEST, "--no-browser", **missing)
    assert halved.code == 0
    assert "Its browser half was not checked." in halved.stdout.splitlines()[-1]


@pytest.fixture
def server():
    """A second server on loopback. It gives `answer` to every GET, or 404 if that is None."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            own.asked.append(self.path)
            self.send_response(200 if own.answer else 404)
            self.send_header("content-length", str(len(own.answer or b"")))
            self.end_headers()
            self.wfile.write(own.answer or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as own:
        own.asked, own.answer, own.url = [], None, f"http://127.0.0.1:{own.server_port}"
        threading.Thread(target=own.serve_forever, daemon=True).start()
        yield own
        own.shutdown()


@sweep
def test_the_page_reaches_only_the_host(cli, tmp_path, server):
    source = client(f"fetch('{server.url}/leak').catch(() => {{}})")
    outcome = cli("check", write_client_plugin(tmp_path / "plugin", source), "--dsh", NEWEST)
    assert (outcome.code, server.asked) == (0, []), outcome.stdout
    assert server.url.removeprefix("http://") in outcome.cell["refused"]


@sweep
@pytest.mark.skipif(
    sys.platform != "linux" or os.uname().machine != "x86_64", reason="the archive's layout"
)
def test_a_browser_is_fetched_where_there_is_none(tmp_path, monkeypatch, server):
    monkeypatch.setenv("DSH_CONFORMANCE_CACHE", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_DOWNLOAD_HOST", server.url)
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(InstallError, match=r"there is no browser; get one with `apt-get install"):
        browser.install()
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as written:
        for name in ("chrome-headless-shell-linux64/chrome-headless-shell", "ffmpeg-linux"):
            written.writestr(name, "a browser")
    server.answer = archive.getvalue()
    program = browser.install()
    assert (program.is_relative_to(tmp_path), Path(program).read_text()) == (True, "a browser")


@pytest.mark.steady
def test_ten_checks_with_both_cores_busy_agree(cli, tmp_path, busy_cores):
    for number in range(10):
        (folder := tmp_path / str(number)).mkdir()
        assert_found(cli, folder, ALL_THE_REST)
