"""Jinja2 templates and the wording of both languages."""
