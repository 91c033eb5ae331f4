"""A remote worker, on loopback."""

import socket
import subprocess
import sys
from contextlib import contextmanager

from support.command import environment


@contextmanager
def socket_worker(folder):
    """Gives its spec for --tx, and its process. Its throwaway homes are in ``folder``."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    folder.mkdir()
    argv = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
    env = {k: v for k, v in environment(TMPDIR=folder).items() if not k.startswith("PYTEST_")}
    with subprocess.Popen(argv, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Accept" in line for line in iter(server.stdout.readline, ""))
            yield f"socket={address}", server
        finally:
            server.kill()
