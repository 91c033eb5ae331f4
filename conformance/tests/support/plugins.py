import json


def write_plugin(directory, code, *, row="sample", module=None, **manifest):
    directory.mkdir(parents=True)
    name = manifest.setdefault("name", "dsh-sample")
    manifest = {"version": "1.0.0", "type": "module", "main": "index.js"} | manifest
    manifest.setdefault("dsh", {"bundle": {"patch": "./cordis.patch.yml"}})
    (directory / "package.json").write_text(json.dumps(manifest))
    (directory / "cordis.patch.yml").write_text(
        f"- insert: [{{id: {row}, name: '{module or name}'}}]\n"
    )
    (directory / "index.js").write_text(code)
    return directory


def findings(cell):
    """The results that are not clean, by id."""
    return {r["id"]: r for r in cell["results"] if r["verdict"] not in ("pass", "not-applicable")}
