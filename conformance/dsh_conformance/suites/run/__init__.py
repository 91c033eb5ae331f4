"""What `run` plays and judges: every area, with its deviations and snapshots."""
