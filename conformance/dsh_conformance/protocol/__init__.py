"""What passes between the tool and the probes: a launch's settings, actions, and records."""
