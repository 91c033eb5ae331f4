"""What `check` plays and judges: any plugin, against a control without it."""
