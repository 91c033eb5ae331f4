from dsh_conformance.suites.api import models
from dsh_conformance.suites.api.declare import FROM_0_1_2, FROM_0_2_1, ApiArea

api = ApiArea(
    "web",
    "A plugin's routes in the `web` profile, and who may reach them.",
    source="docs/subsystems/web-server.md",
    profile="web",
)
CONNECTION = "packages/client/connection/README.md"
GUARDED = {"loggedIn": 200, "noCookie": 401, "otherPort": 403, "otherHost": 403, "crossSite": 403}

api.contract(
    "exact-route-wins-then-the-longest-prefix",
    "An exact route wins, and after that the longest prefix.",
    {"exact": "exact /probe/a/b", "below": "prefix /probe/a/b"},
)
api.contract(
    "prefix-matches-whole-segments",
    "A prefix matches whole segments, and the query plays no part.",
    {"itself": "prefix /probe", "withQuery": "prefix /probe", "longerWord": "none"},
)
api.contract(
    "taken-route-is-refused",
    "`register` throws if the same kind and path are taken.",
    {"sameKind": "refused", "otherKind": "accepted"},
)
api.contract(
    "failing-handler-gives-400",
    "A handler that throws or rejects gives 400, and the host lives on.",
    {"throws": 400, "rejects": 400},
)
api.contract(
    "disposed-route-is-gone",
    "A route whose disposer was given to `ctx.effect` leaves with its plugin, and frees its path.",
    {"before": "exact /probe", "after": "none", "again": "accepted"},
)
api.contract(
    "plain-route-needs-no-login",
    "A plain route is reached with no login, even under `/api/`.",
    {"outside": "exact /probe", "underApi": "exact /api/probe"},
)
api.agrees_with(
    models.ROUTES,
    "After any registrations and disposals, each path is answered by the route that fits it best.",
)
api.contract(
    "tap-changes-the-index-until-disposed",
    "`tapIndex` changes the index page until its disposer is called.",
    {"before": ["tapped"], "after": []},
)
api.contract(
    "listener-can-add-to-the-index",
    "What a `webserver/index-inject` listener adds is in the index page.",
    {"page": ["added"]},
    hosts=FROM_0_1_2,
)
api.contract(
    "index-needs-the-login",
    "The index page gives 401 until a GET of `authenticatedUrl` has set the cookie.",
    {"noCookie": 401, "loggedIn": 200},
    hosts=FROM_0_1_2,
    source=CONNECTION,
)
api.contract(
    "fetch-route-is-guarded",
    "A route of `connection.fetch` gives 401 with no cookie, and 403 for another Origin, Host or site.",
    GUARDED,
    hosts=FROM_0_1_2,
    source=CONNECTION,
)
api.contract(
    "fetch-route-leaves-with-its-plugin",
    "A route of `connection.fetch` leaves with its plugin.",
    {"before": ["reached"], "after": []},
    hosts=FROM_0_1_2,
    source=CONNECTION,
)
api.contract(
    "plain-route-can-borrow-the-guard",
    "`connection.requestRejection` gives a plain route the same verdicts.",
    GUARDED,
    hosts=FROM_0_1_2,
    source=CONNECTION,
)
api.contract(
    "rpc-channel-can-be-handled",
    "A plugin can answer a channel of its own with `connection.rpc.handle`.",
    {"answer": ["handled"]},
    source=CONNECTION,
)
api.contract(
    "request-listener-can-refuse-an-api-call",
    "`connection/request` can answer in place of a guarded route, but only after the login check.",
    {"loggedIn": 429, "noCookie": 401},
    ("plain", "async", "prepended"),
    hosts=FROM_0_2_1,
    source=CONNECTION,
)
