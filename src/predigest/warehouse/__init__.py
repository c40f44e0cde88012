"""The private DuckDB warehouse, and the history published from it."""
