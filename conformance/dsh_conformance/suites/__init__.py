"""Scenarios and rules."""
