"""Migrations, models and public views."""
