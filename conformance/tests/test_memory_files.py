"""How the memory area reads a manifest, and a plugin's stores. No host is needed."""

import gzip
import re
import sqlite3
import zlib
from contextlib import closing

import pytest
import zstandard

from dsh_conformance.errors import UsageError
from dsh_conformance.suites.memory import manifest, stores
from support.command import ONE_CELL

SECRET = "sk-0123456789abcdef"
TEXT = f"the key is {SECRET}, and again {SECRET}. ".encode() * 20


def read(tmp_path, text):
    (tmp_path / manifest.FILE).write_text(text)
    return manifest.read(tmp_path / manifest.FILE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[distil]\natempts = 3", "in `distil`; did you mean `attempts`?"),
        ("[recall]\nbrief = 'a'", "`recall.brief`"),
        ("notes = ", "dsh-memory.toml: Invalid value"),
        ('jobs = "/etc/*"', "`jobs` must be a file pattern below"),
        ('jobs = "{home}/../*"', "`jobs` must be a file pattern below"),
        ('policy = ["captur"]', "the policies are capture, distil"),
        ('remember.command = "keep {text}"', "must begin with /"),
        ('remember.command = "/keep"', "`remember.command` must contain {text}"),
        ('remember.tool.name = "keep"', "`remember.tool.arguments` must contain {text}"),
        ('remember = { command = "/keep {text}", tool.name = "keep" }', "not both"),
        ('policy = ["queue"]\nremember.command = "/keep {text}"', "excludes `remember`"),
        ("recall.by_search = true", "needs `tools.search`"),
        ('[[accept]]\nid = "memory.remember"\nreason = "x"', "did you mean memory.remembers?"),
    ],
)
def test_a_bad_manifest_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(UsageError, match=re.escape(cause)):
        read(tmp_path, text)


def test_a_manifest_needs_a_subject(cli):
    outcome = cli("run", *ONE_CELL, "--manifest", "dsh-memory.toml")
    assert (outcome.code, "needs --subject" in outcome.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "followed"),
    [
        ('notes = "{home}/*.md"', []),
        ('jobs = "{home}/*.json"', list(manifest.POLICIES)),
        ('jobs = "{home}/*.json"\npolicy = []', []),
        ('policy = ["notes"]', ["notes"]),
    ],
)
def test_a_policy_is_opted_in_to_by_name_or_by_a_queue(tmp_path, text, followed):
    assert list(filter(read(tmp_path, text).follows, manifest.POLICIES)) == followed


@pytest.mark.parametrize("compress", [gzip.compress, zlib.compress, zstandard.compress])
def test_a_compressed_file_is_searched_and_is_not_text(tmp_path, compress):
    path = tmp_path / "store"
    path.write_bytes(compress(TEXT))
    assert stores.holds(path, SECRET)
    assert not stores.holds(path, "sk-another")
    assert not stores.is_text(path)


@pytest.mark.parametrize("compress", [gzip.compress, zstandard.compress])
def test_a_file_that_was_appended_to_and_cut_off_is_searched(tmp_path, compress):
    path = tmp_path / "store"
    path.write_bytes(compress(b"first") + compress(TEXT) + compress(b"third" * 99)[:-9])
    assert stores.holds(path, SECRET)


@pytest.mark.parametrize(
    ("pragma", "value"),
    [("encoding = 'UTF-16'", TEXT.decode()), ("journal_mode = WAL", gzip.compress(TEXT))],
    ids=["UTF-16", "compressed, in the journal"],
)
def test_the_values_of_an_open_database_are_searched(tmp_path, pragma, value):
    path = tmp_path / "store.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(f'PRAGMA {pragma}; CREATE TABLE "odd "" name" (value)')
        database.execute('INSERT INTO "odd "" name" VALUES (?)', [value])
        assert SECRET.encode() not in path.read_bytes()
        assert stores.holds(path, SECRET)
        assert not stores.holds(path, "sk-another")
        assert not stores.is_text(path)


def test_a_damaged_database_is_searched_as_bytes(tmp_path):
    path = tmp_path / "store.db"
    path.write_bytes(b"SQLite format 3\0" + TEXT)
    assert stores.holds(path, SECRET)
    assert not stores.holds(path, "sk-another")
