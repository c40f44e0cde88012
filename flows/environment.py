"""The environment that Prefect reads when it is imported. Nothing here imports it."""

import os

_QUIET = {
    "PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "120",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "DO_NOT_TRACK": "1",
}


def turn_telemetry_off() -> None:
    """Also gives a temporary server the time that its first start needs."""
    for name, value in _QUIET.items():
        os.environ.setdefault(name, value)


def use_own_server(api_url: str, home: str) -> None:
    """Points Prefect at a server on loopback, whatever the user's own profile and proxy say."""
    os.environ |= {"PREFECT_API_URL": api_url, "PREFECT_HOME": home}
    os.environ["no_proxy"] = ",".join(
        filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), "127.0.0.1"])
    )
