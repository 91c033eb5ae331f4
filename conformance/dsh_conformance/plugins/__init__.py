"""Fetches, packs, reads and installs plugins."""
