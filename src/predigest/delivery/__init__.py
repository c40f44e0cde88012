"""Chat and e-mail delivery."""
