"""The steps of the pipeline. `flows` puts them in order."""
