#!/bin/sh
# Stands in for bubblewrap, which cannot start inside the tool's own confinement. The host's shell and
# code tools refuse to run without it. The command stays as confined as the host that starts it.
while [ "$#" -gt 0 ] && [ "$1" != -- ]; do shift; done
shift
exec "$@"
