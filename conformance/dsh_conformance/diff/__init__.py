"""What changed, for a plugin author, between two hosts or two reports."""
