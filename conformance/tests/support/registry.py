"""An npm registry on loopback that has one package."""

import json
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def registry_of(package):
    (root := package.with_name("registry")).mkdir()
    with tarfile.open(root / "package.tgz", "w:gz") as archive:
        archive.add(package, "package")
    handler = partial(SimpleHTTPRequestHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        manifest = json.loads((package / "package.json").read_text())
        versions = {manifest["version"]: manifest | {"dist": {"tarball": f"{url}/package.tgz"}}}
        listing = {"name": manifest["name"], "dist-tags": {"latest": manifest["version"]}}
        (root / manifest["name"]).write_text(json.dumps(listing | {"versions": versions}))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield url
        finally:
            server.shutdown()
