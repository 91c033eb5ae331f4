"""The areas that hold the contracts of the host itself."""
