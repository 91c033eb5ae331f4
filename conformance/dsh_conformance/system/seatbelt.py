"""Confinement on macOS, with sandbox-exec. It has never been run on a Mac."""

import json
import os
import re
import subprocess

from dsh_conformance.system.confinement import Wrapping
from dsh_conformance.system.limits import Limits, homes

_PRIVATE = ("/Users", "/Volumes", "/private/tmp", "/private/var/folders")


class Seatbelt:
    name = "sandbox-exec"
    knows_own_servers = False

    def wrap(self, limits: Limits) -> Wrapping:
        command = ("/usr/bin/sandbox-exec", "-p", profile(limits, _listening_ports()))
        return Wrapping(around_command=command)


def profile(limits: Limits, taken_ports: set[int]) -> str:
    """Of two rules that match, the later one wins."""
    writable = _below(limits.writable())
    readable = _below([*map(os.path.realpath, limits.readable()), *limits.writable()])
    rules = [
        "(version 1)",
        "(allow default)",
        "(deny file-write*)",
        f'(allow file-write* {writable} (subpath "/dev"))',
        f"(deny file-read-data {_below([*_PRIVATE, *map(str, homes())])})",
        f"(allow file-read-data {readable})",
        "(deny signal)",
        "(allow signal (target same-sandbox))",
        "(deny appleevent-send)",
    ]
    if limits.is_download:
        return "\n".join(rules)
    # A profile can name only `localhost` or every host, and cannot tell whose server a port is.
    rules += ["(deny network-outbound)", f"(allow network-outbound {writable})"]
    rules.append('(allow network-outbound (remote ip "localhost:*"))')
    rules += [f'(deny network-outbound (remote ip "localhost:{p}"))' for p in sorted(taken_ports)]
    for address in limits.connect:
        host = "localhost" if address.host in ("localhost", "127.0.0.1", "::1") else "*"
        rules.append(f'(allow network-outbound (remote ip "{host}:{address.port or "*"}"))')
    if any(address.needs_a_name_server for address in limits.connect):
        rules.append('(allow network-outbound (literal "/private/var/run/mDNSResponder"))')
    return "\n".join(rules)


def _below(paths: list[str]) -> str:
    return " ".join(f"(subpath {json.dumps(path, ensure_ascii=False)})" for path in paths)


def _listening_ports() -> set[int]:
    listing = subprocess.run(["/usr/sbin/netstat", "-anp", "tcp"], capture_output=True, text=True)
    return set(map(int, re.findall(r"\.(\d+)\s+\*\.\*\s+LISTEN", listing.stdout)))
