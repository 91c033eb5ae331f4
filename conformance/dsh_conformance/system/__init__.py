"""Processes, signals, locks and confinement: the only code that depends on the platform."""
