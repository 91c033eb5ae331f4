from dsh_conformance.suites.api.declare import ApiArea

api = ApiArea("fs", "Files and attachments.", source="docs/subsystems/filesystem.md")
ATTACHMENTS = "docs/subsystems/attachment.md"

api.contract(
    "path-is-resolved-against-cwd",
    "`resolve(path, {cwd})` gives the target in that folder.",
    {"read": ["text"]},
)
api.contract(
    "missing-file-is-told-apart",
    "For a missing file `stat` gives `undefined`, and `readText` gives `FS_NOT_FOUND`.",
    {"stat": "undefined", "read": "FS_NOT_FOUND"},
)
api.contract(
    "binary-file-is-not-text",
    "For a binary file `readText` gives `FS_NOT_TEXT`.",
    {"read": "FS_NOT_TEXT"},
)
api.contract(
    "listing-gives-names-and-types",
    "`listDir` gives each entry's name and type.",
    {"entries": ["a.txt file", "b directory"]},
)
api.contract(
    "byte-limit-is-exact",
    "`readBytes` takes a file of exactly its limit, and gives `FS_TOO_LARGE` for a larger one.",
    {"atLimit": "accepted", "pastLimit": "FS_TOO_LARGE"},
)
api.contract(
    "write-makes-missing-folders",
    "`writeText` makes the folders that are missing.",
    {"holds": ["new"]},
)
api.contract(
    "stale-write-is-refused",
    "`replaceIfVersion` with an old version gives `FS_STALE_VERSION`, and writes nothing.",
    {"current": "accepted", "stale": "FS_STALE_VERSION", "holds": ["second"]},
)
api.contract(
    "create-does-not-overwrite",
    "`createIfAbsent` on an existing file gives `FS_NOT_OBSERVED`, and writes nothing.",
    {"code": "FS_NOT_OBSERVED", "holds": ["old"]},
)
api.contract(
    "policy-limits-writes",
    "A write under `read-only`, or outside a `workspace-write` root, gives `FS_SANDBOX_DENIED`.",
    {
        "inWorkspace": "accepted",
        "readOnly": "FS_SANDBOX_DENIED",
        "outside": "FS_SANDBOX_DENIED",
        "holds": ["workspace-write"],
    },
    source="docs/subsystems/sandbox.md",
)
api.contract(
    "intent-listener-can-stop-a-tool",
    "A prepended `fs/edit-intent` or `fs/write-intent` listener that throws stops the tool.",
    {"holds": ["old"], "asked": ["fs/edit-intent", "fs/write-intent"]},
    ("prepended",),
)
api.contract(
    "tools-announce-what-they-observe",
    "`read` and `write` fire `fs/observed`, for a file that is absent too.",
    {"heard": ["read absent", "write present", "read present"]},
)
api.contract(
    "saved-image-can-be-read",
    "Once `saveImage` resolves, `readImage` gives the reference and its bytes.",
    {"isBytes": True, "isWhole": True, "size": [3, 1]},
    source=ATTACHMENTS,
)
api.contract(
    "equal-images-share-an-id",
    "Equal bytes get the same id, and other bytes another.",
    {"firstWithThatId": [0, 1, 0]},
    source=ATTACHMENTS,
)
api.contract(
    "image-name-loses-its-folders",
    "An image's name loses its folders.",
    {"name": "c.png"},
    source=ATTACHMENTS,
)
api.contract(
    "bad-image-is-refused",
    "A wrong type, bytes that are no image, and an unknown id each have their own code.",
    {
        "wrongType": "IMAGE_TYPE_MISMATCH",
        "otherBytes": "INVALID_IMAGE",
        "unknownId": "ATTACHMENT_NOT_FOUND",
    },
    source=ATTACHMENTS,
)
