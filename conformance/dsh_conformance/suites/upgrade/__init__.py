"""Rehearses the upgrade of a user's home, on copies of it."""
