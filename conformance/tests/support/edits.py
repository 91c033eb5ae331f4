"""Small changes to a recorded trace. Each fails loudly if it finds nothing to change."""

from dsh_conformance.protocol.trace import Record, Trace


def at(kind, nth=0, **fields):
    def find(records):
        return [i for i, record in enumerate(records) if record.matches(kind, **fields)][nth]

    return find


def change(where, **fields):
    def edit(records):
        index = where(records)
        old = records[index]
        records[index] = Record(0, old.ms, old.kind, old.fields | fields)

    return edit


def drop(where):
    return lambda records: records.pop(where(records))


def drop_all(kind, **fields):
    def edit(records):
        kept = [record for record in records if not record.matches(kind, **fields)]
        assert len(kept) < len(records)
        records[:] = kept

    return edit


def move(where, *, before):
    def edit(records):
        moved = records.pop(where(records))
        records.insert(before(records), moved)

    return edit


def add(kind, *, before, **fields):
    return lambda records: records.insert(before(records), Record(0, 0, kind, fields))


def edited(trace, edit):
    records = list(trace.records)
    edit(records)
    numbered = (Record(i, r.ms, r.kind, r.fields) for i, r in enumerate(records))
    return Trace(trace.scenario, tuple(numbered))


END = at("scenario/finished")
