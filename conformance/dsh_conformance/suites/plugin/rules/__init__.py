"""The rules of `check`, in a module for each area."""
