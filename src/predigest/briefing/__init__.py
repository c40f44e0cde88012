"""Composes a brief from the modelled facts of its day, and renders it. Pure."""
