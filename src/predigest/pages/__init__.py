"""The static site over history."""
