"""The report: its model, its files and its renderers."""
