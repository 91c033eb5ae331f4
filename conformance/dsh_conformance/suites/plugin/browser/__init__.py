"""The browser half of a plugin: its tour of the page, and what is kept of that."""
