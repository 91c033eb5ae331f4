"""A test harness and conformance suite for DSH plugin hosts."""

__version__ = "0.3.0"
