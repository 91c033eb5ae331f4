import json


def write_plugin(directory, code, *, row="sample", module=None, profiles=("headless",), **manifest):
    """Its README names the profiles; with one, a check takes half the time."""
    directory.mkdir(parents=True)
    (directory / "README.md").write_text("".join(f"dsh --profile {each}\n" for each in profiles))
    name = manifest.setdefault("name", "dsh-sample")
    manifest = {"version": "1.0.0", "type": "module", "main": "index.js"} | manifest
    manifest.setdefault("dsh", {"bundle": {"patch": "./cordis.patch.yml"}})
    (directory / "package.json").write_text(json.dumps(manifest))
    (directory / "cordis.patch.yml").write_text(
        f"- insert: [{{id: {row}, name: '{module or name}'}}]\n"
    )
    (directory / "index.js").write_text(code)
    return directory


def write_client_plugin(directory, source, server="", patch=""):
    exports = {".": "./index.js", "./client": "./client.js", "./package.json": "./package.json"}
    dsh = {"bundle": {"patch": "./cordis.patch.yml"}, "client": {"platform": "web"}}
    write_plugin(directory, applying(server), profiles=["web"], exports=exports, dsh=dsh)
    (directory / "client.js").write_text(source)
    with (directory / "cordis.patch.yml").open("a") as file:
        file.write(patch)
    return directory


def client(code, *, top="", id_="dsh-sample", inject=()):
    """A browser half whose apply has `React`, `h`, `fill` and `section` at hand."""
    return f"""window.__ModuleLoader__.load({{ id: '{id_}', factory(require) {{
const React = require('react'), h = React.createElement
{top}
return {{ inject: {json.dumps(["slots", *inject])}, apply(ctx) {{
const fill = (name, options, view) =>
    ctx.slots.inject(name, () => ctx.slots.register({{ name, ...options }}, view))
const section = (id, view) => fill('settings.section', {{ id, order: 70, label: () => id }}, view);
{code}
}} }} }} }})
"""


def findings(cell):
    """The results that are not clean, by id."""
    return {r["id"]: r for r in cell["results"] if r["verdict"] not in ("pass", "not-applicable")}


def applying(code):
    """A plugin's source, with `fs`, `os` and `cp` (child_process) at hand."""
    return f"""import cp from 'node:child_process'; import fs from 'node:fs'; import os from 'node:os'
export const inject = ['tools', 'commands']
export async function apply(ctx, config) {{
{code}
}}"""


def on_event(body):
    return f"ctx.on('session/event', (session, event) => {{ if (event.type === 'turn/end') {{ {body} }} }})"


def tool(name="mine", parameters="{ type: 'object', properties: {} }", body="return 'ok'"):
    output = "{ schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] }"
    definition = f"name: '{name}', description: 'd', parameters: {parameters}, output: {output}"
    return f"ctx.tools.register({{ {definition}, async execute(args) {{ {body} }} }})"


def command(body, name="mine"):
    return f"ctx.commands.register({{ name: '{name}', description: 'd', handler() {{ {body} }} }})"


def after_next(body):
    return f"ctx.on('agent/pre-step', async (_, next) => {{ const step = await next(); {body} }})"
