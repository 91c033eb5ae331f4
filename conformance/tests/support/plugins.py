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
