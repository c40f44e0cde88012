"""Checks a brief that anyone wrote."""
