"""A Prefect server on loopback that belongs to one workspace and ends with the process that started it."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx

from predigest.errors import PredigestError, UsageError
from predigest.flows.environment import turn_telemetry_off, use_own_server

_START_SECONDS, _STOP_SECONDS = 180, 20


@dataclass
class Server:
    url: str
    process: subprocess.Popen[bytes]
    log: Path

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        with httpx.Client(trust_env=False, timeout=2) as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                with suppress(httpx.TransportError):
                    if client.get(f"{self.url}/api/health").is_success:
                        return
                time.sleep(0.1)
        raise PredigestError(f"the Prefect server did not start; see {self.log}, or use --direct")


def free_port(wanted: int, is_required: bool = False) -> int:
    """The wanted port if it is free, else any."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", wanted))
        except (OSError, OverflowError) as error:
            if is_required:
                raise UsageError(f"port {wanted} cannot be used: {error}") from None
            probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
        return port


@contextmanager
def own_server(home: Path, port: int, is_lasting: bool) -> Iterator[Server]:
    """Starts the server and points Prefect at it. One that serves a single run has no UI and no scheduler."""
    home.mkdir(parents=True, exist_ok=True)
    url = f"http://127.0.0.1:{port}"
    turn_telemetry_off()
    use_own_server(f"{url}/api", str(home))
    environment = os.environ | {"PREFECT_UI_STATIC_DIRECTORY": str(home / "ui"), "PREFECT_UI_API_URL": f"{url}/api"}
    environment["PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL"] = "1"  # a fraction would make it spin
    command = [sys.executable, "-P", "-m", __name__, str(port), "lasting" if is_lasting else "brief"]
    with (home / "server.log").open("wb") as log:
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield Server(url, process, home / "server.log")
    finally:
        try:
            process.communicate(timeout=_STOP_SECONDS)  # closing its input is the signal to stop
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _serve(port: int, is_lasting: bool) -> None:
    def stop_with_parent() -> None:
        os.read(0, 1)
        signal.raise_signal(signal.SIGTERM)
        time.sleep(_STOP_SECONDS)
        os._exit(1)

    threading.Thread(target=stop_with_parent, daemon=True).start()
    import uvicorn
    from prefect.server.api.server import create_app

    uvicorn.run(
        create_app(ephemeral=not is_lasting, final=True),
        host="127.0.0.1",
        port=port,
        log_level="warning",
        timeout_graceful_shutdown=3,
    )


if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2] == "lasting")
