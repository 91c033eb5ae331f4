"""Browser halves that are wrong on purpose, and their healthy twins."""

from dataclasses import dataclass

from support.command import NEWEST, SEED_ERA
from support.plugins import client, tool


@dataclass(frozen=True)
class Faulty:
    client: str
    says: dict
    """For each rule that must fail, words that its finding must have. No other may fail."""
    server: str = ""
    patch: str = ""
    hosts: tuple = (NEWEST,)


def locking_out(source, *words):
    return Faulty(source, {"browser.client-activates": [*words, "the whole UI is locked out"]})


LOCKING_OUT = {
    "another id": locking_out(client("", id_="sample"), "the id 'sample', not 'dsh-sample'"),
    "an ES module": locking_out("export function apply() {}", "is an ES module"),
    "a module that is gone": locking_out(
        client("", top="require('@deepseek-ai/dsh-client-runtime/client')"), "dsh-client-runtime"
    ),
    "a service that never comes": locking_out(client("", inject=["nothing"]), "service nothing"),
    "an apply that throws": locking_out(client("ctx.locale.register()"), "without inject"),
}

ROUTE = """ctx.inject(['webServer'], (web) => web.effect(() => web.webServer.register({
    kind: 'exact', path: '/sample/list', handler: (_, response) => response.end('["one"]') })))
"""
LIST = """function List() {
    const [items, setItems] = React.useState([])
    React.useEffect(() => void fetch('/sample/list').then((r) => r.json()).then(setItems), [])
    return h('ul', null, items.map(row))
}
"""
PRIMITIVES = "const ui = require('@deepseek-ai/dsh-client-ui-primitives')\n"

ALL_THE_REST = Faulty(
    client(
        LIST
        + """const row = (text) => h('li', { key: text }, React.useState(text)[0])
        section('list', List)
        section('icon', () => h(ui.IconCheckOutline16))
        section('status', () => h('p', { ref: () => void fetch('/sample/status', { method: 'POST' }) }))
        fill('settings.plugin.item', { key: 'sample' }, () => 'card')
        fill('conversation.chat.turnTail', { select: () => ({}) }, () => 'tail')
        fill('conversation.session.header.actions', { id: 'queue' },
            ({ useSession }) => useSession((session) => session.queue).length)
        fill('sidebar.footer.action', { id: 'new' },
            () => h('button', { onClick: () => ctx.get('workspaces').startSession() }, 'New'))
        fill('shell.overlay', { id: 'veil' }, () => h('div', { style: { position: 'fixed', inset: 0 } }))
        setTimeout(() => ctx.get('layout').openDetails(), 1000)""",
        top=PRIMITIVES,
    ),
    {
        "browser.entries-find-their-slots": ["no slot settings.plugin.item", "turnTail refuses"],
        "browser.entries-render": ["has no IconCheckOutline16", "other hooks", "entry queue"],
        "browser.calls-succeed": ["POST of /sample/status gets 405"],
        "browser.throws-nothing": ["openDetails"],
        "browser.buttons-work": ["entry new in sidebar.footer.action", "startSession"],
        "browser.composer-works": ["entry veil in shell.overlay covers the composer"],
    },
    server=ROUTE,
)

SLOW = {
    "starves the host's page": Faulty(
        client(""),
        {"browser.app-starts": ["does not start"]},
        patch="- {id: locale, disabled: true}",
    ),
    "shows the error that it has caught": Faulty(
        client(
            """let text
            try { text = ui.IconCheckOutline16.name.trim() } catch (error) { text = error.message }
            section('caught', () => h('p', null, `Ready ${text}`))""",
            top=PRIMITIVES,
        ),
        {"browser.entries-render": ["shows an error: Cannot read properties"]},
        hosts=(SEED_ERA, NEWEST),
    ),
    "loses an entry": Faulty(
        client(
            "if (ui.IconCheckOutline16) section('old', () => h('p', null, 'text'))", top=PRIMITIVES
        ),
        {"browser.nothing-is-lost": [f"on {SEED_ERA} it shows its entry old"]},
        hosts=(SEED_ERA, NEWEST),
    ),
}

HEALTHY_SERVER = (
    ROUTE
    + """ctx.inject(['webServer'], (web) => web.effect(() => web.webServer.register({
        kind: 'exact', path: '/sample/key', handler: (_, response) => response.end(config.key) })))
    """
    + tool()
)
HEALTHY = client(
    LIST
    + """const row = (text) => h('li', { key: text }, `item ${text}`)
    const big = (color, text) => h('b', { style: { color, fontSize: 40 } }, text)
    function Key() {
        const [key, setKey] = React.useState('')
        React.useEffect(() => void fetch('/sample/key').then((r) => r.text()).then(setKey), [])
        return h('p', null, big('#f00', key), big('#0f0', 'public'), h(List))
    }
    section('key', Key)
    try { require('@deepseek-ai/dsh-client-runtime/client') } catch {}
    const Tick = ui.IconCheckOutline16 ?? ui.IconCheckOutlineRegular
    fill('conversation.composer.dock', { id: 'tick' },
        () => h('button', { onClick: () => fetch('/another-plugin/state') }, h(Tick), 'Ask'))
    fill('settings.plugin.item', { key: 'sample' }, () => 'card')
    fill('plugins.item', { id: 'sample', label: () => 'Sample' }, () => h('p', null, 'card'))
    fill('tool.call.toolview', { key: 'mine' }, ({ toolName }) => h('p', null, toolName))
    fill('another-plugin.panel', { id: 'sample' }, () => 'guest')
    const glass = { position: 'fixed', inset: 0, pointerEvents: 'none' }
    fill('shell.overlay', { id: 'glass' }, () => h('div', { style: glass }))
    ctx.inject(['anOptionalService'], () => {})
    console.warn('running without the optional service')""",
    top=PRIMITIVES,
)
