"""Runs the real host in a throwaway home and records what it does."""
