"""Whether a plugin works on a host, found out by installing it and watching it."""
