from support.edits import END, add, at, change, drop


def fact(name, value):
    return change(at("page/fact", name=name), value=value)


EDITS = {
    "app-starts": change(at("page/opened"), started=False),
    "app-throws-nothing": add("page/error", before=END, error="TypeError"),
    "turn-works": change(at("page/turn", when="sent"), shown=False),
    "answer-survives-a-reload": change(at("page/turn", when="reloaded"), shown=False),
    "client-becomes-active": change(at("page/client"), listed=False),
    "modules-can-be-required": fact("table-module", "threw"),
    "unknown-module-throws": fact("unknown-module", "object"),
    "each-kind-of-slot-renders": drop(at("page/entry-shown", slot="canary.keyed")),
    "crash-stays-inside-its-entry": drop(at("page/entry-shown", entry="list")),
    "locale-gives-the-texts": fact("locale", "word"),
    "route-is-reached": fact("route", ""),
    "fetch-route-is-reached": fact("fetch-route", ""),
    "rpc-channel-is-reached": fact("rpc", "threw"),
}
