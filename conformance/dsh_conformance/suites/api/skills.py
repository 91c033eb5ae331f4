from dsh_conformance.suites.api.declare import NEW_SESSION, ApiArea

api = ApiArea(
    "skills", "A plugin's skills and providers of skills.", source="docs/subsystems/skills.md"
)

api.contract(
    "model-can-load-a-skill",
    "The model is told a skill's description, and the `skill` tool gives its content.",
    {"isDescribed": True, "isError": False, "gotContent": True},
    ("first-turn", "later-turn"),
)
api.contract(
    "skill-can-be-kept-from-the-model",
    "With `modelInvocable: false` the model is neither told of a skill nor given it.",
    {"isDescribed": False, "isError": True, "gotContent": False},
    NEW_SESSION,
)
api.contract(
    "leaves-with-its-plugin",
    "After its plugin unloads, a skill is neither listed nor loaded.",
    {"before": ["probe"], "after": [], "content": []},
)
api.contract(
    "first-of-a-name-stays",
    "Of two skills with one name the first stays, and the second does not throw.",
    {"content": ["first"]},
)
api.contract(
    "bad-name-is-refused",
    "`register` throws for a name that is not kebab-case.",
    {"upperCase": "refused", "underscore": "refused", "kebab": "accepted"},
)
api.contract(
    "skill-without-a-source-is-not-loaded",
    "A skill with no `source` throws, at `get` if not before.",
    {"outcome": "refused"},
)
api.contract(
    "list-is-cached-until-invalidated",
    "A provider is asked for its list again only after `control.invalidate()`.",
    {"counts": [1, 1, 2]},
)
api.contract(
    "provider-leaves-with-its-plugin",
    "Unloading a provider removes its skills, and aborts `control.signal`.",
    {"before": ["own"], "after": [], "aborted": True},
)
api.contract(
    "throwing-provider-is-skipped",
    "A provider that throws is skipped, and `snapshot().complete` is false.",
    {"content": ["sound"], "complete": False},
)
api.contract(
    "lower-rank-wins",
    "Of two providers' skills with one name, that with the lower `rank` wins.",
    {"content": ["low"]},
)
api.contract(
    "change-is-announced",
    "`skills/change` fires when a skill comes and when it goes.",
    {"onRegister": True, "onDispose": True},
)
