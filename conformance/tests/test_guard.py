"""The network guard, against loopback servers that the tests open themselves."""

import socket

import pytest

from dsh_conformance.launch.rig import Rig
from dsh_conformance.launch.settings import Settings
from dsh_conformance.model import ScriptedModel
from dsh_conformance.system.limits import Address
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


def attempt(rig, code, port=0):
    program = f"""const {{ once }} = require('events'); const port = {port};
        (async () => {{ {code} }})().then(() => process.exit(0), () => process.exit(9))"""
    process = rig.spawn([rig.cell.node.binary, "--eval", program])
    assert process.wait(30)
    refused = [record["address"] for record in rig.recorder.trace("").all("guard/refused")]
    return process.code, refused


def assert_unvisited(server):
    server.setblocking(False)
    with pytest.raises(BlockingIOError):
        server.recv(1) if server.type == socket.SOCK_DGRAM else server.accept()


@pytest.mark.parametrize("code", TCP_ATTEMPTS.values(), ids=list(TCP_ATTEMPTS))
def test_another_server_is_refused_and_recorded(rig, code):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        exit_code, refused = attempt(rig, code, port)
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
def test_datagrams_are_refused(rig, code):
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", 0))
        exit_code, refused = attempt(rig, code, other.getsockname()[1])
        assert_unvisited(other)
    assert (exit_code, len(refused)) == (9, 1)


def test_a_unix_socket_outside_the_home_is_refused(rig, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with socket.create_server(path, family=socket.AF_UNIX) as other:
        assert attempt(rig, f"await once(require('net').connect({path!r}), 'connect')")[0] == 9
        assert_unvisited(other)


def test_its_own_port_is_allowed(rig):
    code = """const server = require('http').createServer((_, out) => out.end());
        await once(server.listen(0, '127.0.0.1'), 'listening');
        await fetch(`http://127.0.0.1:${server.address().port}/`)"""
    assert attempt(rig, code) == (0, [])


def test_allow_host_admits_that_address_only():
    with ScriptedModel() as allowed, ScriptedModel() as other:
        settings = Settings(allow=(Address.parse(f"127.0.0.1:{allowed.port}"),))
        with Rig(real_cell(), settings, "test") as rig:
            assert attempt(rig, TCP_ATTEMPTS["fetch"], allowed.port) == (0, [])
            assert attempt(rig, TCP_ATTEMPTS["fetch"], other.port)[0] == 9


def test_the_guard_holds_inside_the_wheels_executable():
    with ScriptedModel() as other, Rig(real_cell(node="bundled"), Settings(), "test") as rig:
        elsewhere = {"id": "llm-deepseek", "config": {"baseURL": other.url}}
        host = rig.start(rows=[elsewhere])
        host.call("llm.start", call="astray", prompt=rig.prompt())
        host.call("llm.settled", call="astray")
        assert rig.recorder.trace("").first("guard/refused", address=f"127.0.0.1:{other.port}")
    assert other.asks == []


def test_no_variable_of_the_users_reaches_the_host(rig, monkeypatch):
    monkeypatch.setenv("MY_SECRET", "canary")
    process = rig.spawn([rig.cell.node.binary, "--print", "JSON.stringify(process.env)"])
    assert process.wait(30)
    assert '"DSH_TELEMETRY_DISABLED":"1"' in process.stdout
    assert "canary" not in process.stdout
