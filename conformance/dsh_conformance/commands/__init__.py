"""One module for each command. Only ``cli`` imports them, and only when it needs them."""
