from support.edits import at, change


def feature(name, **fields):
    return change(at("runtime/feature", feature=name), **fields)


EDITS = {
    "sqlite": feature("sqlite", worked=False, error="No such built-in module"),
    "fts5": feature("fts5", matches=0),
    "cjk-word-is-one-token": feature("cjk", prefix=1),
    "file-fsync": feature("file-fsync", worked=False, error="EIO"),
    "directory-fsync": feature("directory-fsync", worked=False, error="EPERM"),
    "exclusive-link": feature("link", secondLink="succeeded"),
    "replacing-rename": feature("rename", otherLinkHolds="new"),
    "zstd": feature("zstd", roundTrip=False),
}
