"""Messages for the person at the terminal. Standard output is kept for results."""

import sys

from dsh_conformance.redaction import Redactor


def tell(message: str) -> None:
    print(Redactor().line(message), file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
