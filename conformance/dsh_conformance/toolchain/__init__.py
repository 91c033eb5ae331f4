"""Finds, installs and caches Node and DSH."""
