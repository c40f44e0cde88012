"""pandera schemas for rows and claims, and the Great Expectations gate for days."""
