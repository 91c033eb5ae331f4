"""The promises of the API that plugins use. The experiments that try them are in ``probes/api``."""
