"""What the controller of a check tells its workers."""

import msgspec

from dsh_conformance.check.config import Config
from dsh_conformance.check.tarball import Packed


class Trial(msgspec.Struct, frozen=True):
    plugin: Packed
    companions: list[Packed]
    config: Config
