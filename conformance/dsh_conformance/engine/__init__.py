"""Plays jobs and judges their traces. It knows no suite."""
