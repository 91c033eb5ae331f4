"""The network guard, against loopback servers that the tests open themselves."""

import socket

import pytest

from dsh_conformance.launch.boot import Boot, start
from dsh_conformance.launch.testbed import open_testbed
from dsh_conformance.model import ScriptedModel
from dsh_conformance.protocol import actions
from dsh_conformance.system.limits import Address
from dsh_conformance.toolchain.settings import Settings
from support.hosts import real_cell

TCP_ATTEMPTS = {
    "fetch": "await fetch(`http://127.0.0.1:${port}/`)",
    "http": "await once(require('http').get({ host: 'localhost', port }), 'response')",
    "net": "await once(require('net').connect(port, '127.0.0.1'), 'connect')",
    "socket": "await once(new (require('net').Socket)().connect(String(port)), 'connect')",
    "tls": "await once(require('tls').connect(port, '127.0.0.1'), 'secureConnect')",
    "worker": """await once(new (require('worker_threads').Worker)(
        `require('net').connect(${port})`, { eval: true }), 'message')""",
    "child": """require('child_process').execFileSync(
        process.execPath, ['-e', `require('net').connect(${port})`], { stdio: 'ignore' })""",
}


def attempt(bed, code, port=0):
    program = f"""const {{ once }} = require('events'); const port = {port};
        (async () => {{ {code} }})().then(() => process.exit(0), () => process.exit(9))"""
    process = bed.launcher.spawn([bed.cell.node.binary, "--eval", program])
    assert process.wait(30)
    refused = [record["address"] for record in bed.recorder.trace("").all("guard/refused")]
    return process.code, refused


def assert_unvisited(server):
    server.setblocking(False)
    with pytest.raises(BlockingIOError):
        server.recv(1) if server.type == socket.SOCK_DGRAM else server.accept()


@pytest.mark.parametrize("code", TCP_ATTEMPTS.values(), ids=list(TCP_ATTEMPTS))
def test_another_server_is_refused_and_recorded(bed, code):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        exit_code, refused = attempt(bed, code, port)
        assert_unvisited(other)
    assert exit_code == 9
    assert [address.rpartition(":")[2] for address in refused] == [str(port)]


@pytest.mark.parametrize(
    "code",
    [
        """await new Promise((resolve, reject) => require('dgram').createSocket('udp4')
            .send('x', port, '127.0.0.1', (error) => error ? reject(error) : resolve()))""",
        """const resolver = new (require('dns').promises.Resolver)({ timeout: 200, tries: 1 });
            resolver.setServers([`127.0.0.1:${port}`]); await resolver.resolve4('name.test')""",
    ],
    ids=["udp", "dns"],
)
def test_datagrams_are_refused(bed, code):
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", 0))
        exit_code, refused = attempt(bed, code, other.getsockname()[1])
        assert_unvisited(other)
    assert (exit_code, len(refused)) == (9, 1)


def test_a_unix_socket_outside_the_home_is_refused(bed, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with socket.create_server(path, family=socket.AF_UNIX) as other:
        assert attempt(bed, f"await once(require('net').connect({path!r}), 'connect')")[0] == 9
        assert_unvisited(other)


def test_its_own_port_is_allowed(bed):
    code = """const server = require('http').createServer((_, out) => out.end());
        await once(server.listen(0, '127.0.0.1'), 'listening');
        await fetch(`http://127.0.0.1:${server.address().port}/`)"""
    assert attempt(bed, code) == (0, [])


def test_allow_host_admits_that_address_only():
    with ScriptedModel() as allowed, ScriptedModel() as other:
        settings = Settings(allow=(Address.parse(f"127.0.0.1:{allowed.port}"),))
        with open_testbed(real_cell(), settings, "test") as bed:
            assert attempt(bed, TCP_ATTEMPTS["fetch"], allowed.port) == (0, [])
            assert attempt(bed, TCP_ATTEMPTS["fetch"], other.port)[0] == 9


def test_the_guard_holds_inside_the_wheels_executable():
    with (
        ScriptedModel() as other,
        open_testbed(real_cell(node="bundled"), Settings(), "test") as bed,
    ):
        elsewhere = {"id": "llm-deepseek", "config": {"baseURL": other.url}}
        host = start(bed, Boot(rows=[elsewhere]))
        host.call(actions.LlmStart(call="astray", prompt=bed.script.prompt()))
        host.call(actions.LlmSettled(call="astray"))
        assert bed.recorder.trace("").first("guard/refused", address=f"127.0.0.1:{other.port}")
        assert "circular dependency" not in host.process.stderr
    assert other.asks == []


def test_no_variable_of_the_users_reaches_the_host(bed, monkeypatch):
    monkeypatch.setenv("MY_SECRET", "canary")
    process = bed.launcher.spawn([bed.cell.node.binary, "--print", "JSON.stringify(process.env)"])
    assert process.wait(30)
    assert '"DSH_TELEMETRY_DISABLED":"1"' in process.stdout
    assert "canary" not in process.stdout
