"""The order of the steps, and the Prefect flows and deployments that run them."""
