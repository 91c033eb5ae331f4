"""Plugins that do several things either carelessly or well, by the constant CARELESS.

Their faults do not hide each other, so one check shows them all.
"""

from dataclasses import dataclass, field

from support.command import NEWEST, SEED_ERA
from support.plugins import after_next, tool


@dataclass(frozen=True)
class Careless:
    findings: dict
    code: str
    config: str = ""
    scripts: dict = field(default_factory=dict)
    dsh: str = NEWEST


NOTE = """const note = (text) => ({ id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }],
    source: { kind: 'sample' } })
"""
ASKED = """const asked = []
ctx.on('session/event', (session, { type, data }) => {
    if (type === 'user/message' && data.source.kind === 'user') asked.push([session, data.content.at(-1).text])
})
"""
WORD = "{ type: 'object', properties: { word: { type: 'string' }, mode: { enum: ['a', 'b'] } } }"

CARELESS = {
    "habits": Careless(
        {
            "habits.prompt-prefix-holds": "warn",
            "habits.text-does-not-pile-up": "warn",
            "habits.sessions-stay-apart": "warn",
            "habits.stop-is-respected": "warn",
            "habits.stdout-stays-clean": "warn",
            "habits.event-loop-stays-free": "warn",
            "package.is-built": "warn",
            "api.members-exist": "warn",
        },
        NOTE
        + ASKED
        + """;(CARELESS ? console.log : console.error)('ready')
        ctx.inject(['systemPrompt'], ({ systemPrompt }) => {
            const clock = () => `It is ${new Date().toISOString()}.`
            systemPrompt[CARELESS ? 'section' : 'context']({ name: 'clock', order: 1, text: clock })
            const text = ({ agent }) => asked.filter(([session]) => CARELESS || session === agent.session)
                .map(([, words]) => words.replaceAll('{', '(')).join(' ')
            systemPrompt.context({ name: 'asked', order: 2, text })
        })
        ctx.on('session/event', ({ id }, { type, data }) => {
            if (type === 'turn/end' && data.reason.kind === (CARELESS ? 'aborted' : 'max-tokens'))
                setTimeout(() => ctx.get('agents').get(id).followup(note('Go on.')), 50)
        })
        ctx.on('sample/never', () => ctx.shell.run({}))
        const told = new WeakSet()
        ctx.on('approval/request', (_, next) => {
            const began = process.cpuUsage()
            while (CARELESS && process.cpuUsage(began).user < 2e6) for (let i = 0; i < 1e6; ) i += 1
            return next()
        })
        """
        + after_next(
            """if (!CARELESS && told.has(_.agent)) return step
            told.add(_.agent)
            return { ...step, messages: [...step.messages, note('Be careful. '.repeat(30))] }"""
        ),
        scripts={"prepack": "no-such-compiler"},
    ),
    "offers": Careless(
        {
            "package.needs-no-install-script": "fail",
            "offers.skills-load": "fail",
            "offers.providers-answer": "fail",
            "tools.work": "fail",
            "commands.run": "fail",
        },
        """const { LlmAdapter } = await import('@deepseek-ai/dsh-llm')
        ctx.inject(['skills', 'llm'], ({ skills, llm }) => {
            skills.register({ name: 'mine', description: 'd', source: 'runtime', content: CARELESS ? 1 : 'text' })
            llm.registerAdapter(['mine'], new (class extends LlmAdapter {
                listModels = async () => [{ provider: 'mine', id: 'one', name: 'One' }]
                async *stream(request) { throw new Error(CARELESS ? request.keys.second : 'there is no key') }
            })())
        })
        ctx.on('tools/pre-execute', (call, next) => call.name === 'mine' ? next() : { kind: 'deny', reason: 'no' })
        ctx.commands.register({ name: 'mine', description: 'd', input: { hint: 'show | reset <name>' },
            handler({ rawInput }) {
                if (rawInput.includes('sample')) throw new Error('unknown word')
                return { kind: 'success', text: CARELESS && rawInput.trim() === 'reset' ? gone() : 'done' }
            } })
        """
        + tool(
            parameters=WORD,
            body="""if (!args.word) throw new TypeError('word is needed')
            return CARELESS && args.mode === 'b' ? args.words.first : 'ok'""",
        ),
        scripts={"postinstall": "true"},
    ),
    "routes": Careless(
        {
            "offers.routes-answer": "fail",
            "offers.routes-need-the-login": "warn",
            "life.switches-off-and-on": "fail",
            "habits.sessions-stay-apart": "warn",
        },
        ASKED
        + """ctx.inject(['webServer', 'connection', 'systemPrompt'], (web) => {
            const serve = (path, handler) => CARELESS ? web.webServer.register({ kind: 'exact', path, handler })
                : web.effect(() => web.webServer.register({ kind: 'exact', path, handler }))
            serve('/asked', (request, response) => {
                const refusal = !CARELESS && web.connection.requestRejection(request)
                response.writeHead(refusal || 200).end(refusal ? '' : asked.map(([, words]) => words).join())
            })
            serve('/events', (_, response) => CARELESS ? gone()
                : response.writeHead(200, { 'content-type': 'text/event-stream' }).write('\\n'))
            const text = ({ agent }) => fs.readdirSync(CARELESS ? '.' : agent.session.header.cwd).join(' ')
            web.systemPrompt.context({ name: 'files', order: 1, text })
        })""",
        config='profile = "web"',
    ),
    "leftovers": Careless(
        {
            "life.can-be-removed": "fail",
            "offers.subagents-have-tools": "warn",
            "offers.settings-can-be-written": "fail",
            "api.services-are-waited-for": "warn",
        },
        """if (config?.isSecond) return
        const patch = CARELESS ? [{ insert: [{ id: 'second', name: 'dsh-sample', config: { isSecond: true } }] }]
            : [{ id: 'sample', name: 'dsh-sample', config: {} }]
        ctx.effect(() => () => fs.writeFileSync(`${os.homedir()}/.dsh/cordis.patch.yml`, JSON.stringify(patch)))
        const { default: z } = await import('@deepseek-ai/schemastery')
        const validate = ({ size }) => CARELESS && size > 1 && size.trim()
        ctx.inject(['settings'], ({ settings }) => {
            settings.register('sample', z.object({ size: z.number().default(1) }), { validate })
        })
        ctx.get('lateService')
        setTimeout(ctx.root.provide.bind(ctx.root, 'lateService', {})) // as if from the host
        if (!CARELESS) ctx.inject(['lateService'], () => {})
        """
        + tool(
            body="""const { agent: parent, signal } = arguments[1], prompt = [{ type: 'text', text: 'Look.' }]
            const toolFilter = { allow: CARELESS ? [] : ['read'] }
            const run = await ctx.get('subagents').start('spawn', { parent, prompt, signal, toolFilter })
            await run.result; await run.dispose(); return 'ok'"""
        ),
        dsh=SEED_ERA,
    ),
}

COUNT = """const files = fs.readdirSync(`${os.homedir()}/.dsh/sessions`, { recursive: true })
    return `${files.filter(isLog).length} logs`"""
BETWEEN_HOSTS = {
    "const isLog = (file) => file.endsWith('.v3.jsonl.zstd')\n"
    + tool(body=COUNT)
    + "\nctx.inject(['settings'], ({ settings }) => void (settings.register || "
    + tool("newer")
    + "))": {"api.does-as-much-as-on-a-newer-host": SEED_ERA, "upgrade.answers-hold": NEWEST}
}
"""Code, and the host on which each rule warns about it."""
