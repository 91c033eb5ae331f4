"""One module for each area: its scenarios, then its contracts."""
