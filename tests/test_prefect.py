"""The flows on real Prefect servers, and extraction on a real Dask cluster. All are on loopback."""

import signal
from datetime import UTC, datetime, timedelta

import httpx
import psutil
import pytest
from space import DAY, Space, ids, paper, pid, wait_for


def finished(process):
    out, err = process.communicate(timeout=240)
    assert "Traceback" not in err, err
    return process.returncode, out, err


def test_a_first_run_needs_no_server_and_gives_the_bytes_of_a_direct_one(demo, tmp_path):
    space = Space(tmp_path / "demo")
    code, out, err = finished(space.spawn("demo"))
    assert (code, "# serving · Brief for 2026-03-08" in out) == (0, True)
    assert not any(noise in err for noise in ("Flow run", "Task run", "WARNING", "prefect."))
    assert space.archive() == demo.archive()
    (space.root / "organized/knowledge/memory.md").unlink()
    code, out, err = finished(space.spawn("run", "--day", "2026-03-09"))
    assert (code, "Wrote briefs/serving/2026-03-09.md" in out, "topic memory:" in err) == (1, True, True)


def test_serve_briefs_on_schedule_fills_missed_days_and_stops_cleanly(space):
    zone = "Etc/GMT+12" if datetime.now(UTC).hour < 10 else "Etc/GMT-14"  # where the date is not UTC's
    today = (datetime.now(UTC) + timedelta(hours=-12 if "+" in zone else 14)).date()
    yesterday, missed, last_briefed = (str(today - timedelta(n)) for n in (1, 2, 3))
    space.configure(f'timezone = "{zone}"\nschedule = "* * * * *"')
    space.note(paper(1), name=yesterday)
    space.run(last_briefed)
    server = space.spawn("serve", "--port", 0)
    try:
        address = server.stdout.readline().split()[-1]
        assert address.startswith("http://127.0.0.1:")

        def ask(path, **body):
            """Prefect answers 503 while its SQLite file is busy, and its own client then tries again."""
            replies = (httpx.post(f"{address}/api{path}", json=body, timeout=60) for _ in range(20))
            return next(reply for reply in replies if reply.status_code != 503).raise_for_status().json()

        def completed(**conditions):
            runs = ask("/flow_runs/filter", flow_runs={"state": {"type": {"any_": ["COMPLETED"]}}})
            return [run for run in runs if conditions.items() <= run.items()]

        assert httpx.get(address).is_success  # the UI
        wait_for(lambda: completed(auto_scheduled=False))  # at start-up, for the days that were missed
        assert ids(space.brief(yesterday)["net_new"]) == [pid(1)]
        assert space.brief(missed)["net_new"] == []

        space.note(paper(2), "late", yesterday)
        wait_for(lambda: len(space.brief(yesterday)["net_new"]) == 2 and completed(auto_scheduled=True))
        assert not (space.root / f"briefs/t/{today}.md").exists()

        deployments = ask("/deployments/filter")
        (backfill,) = [one["id"] for one in deployments if one["entrypoint"].endswith("backfill")]
        days = {"first_day": "2026-03-01", "last_day": "2026-03-02"}
        ask(f"/deployments/{backfill}/create_flow_run", parameters=days)
        assert f"Using the Prefect server at {address}" in finished(space.spawn("run", "--day", DAY))[2]
        (run,) = wait_for(lambda: completed(deployment_id=backfill))
        assert space.brief("2026-03-02")["day"] == "2026-03-02"

        of_run = {"flow_runs": {"id": {"any_": [run["id"]]}}}
        wait_for(lambda: len(ask("/task_runs/filter", **of_run)) == 12)
        assert "gate" in str([one["name"] for one in ask("/task_runs/filter", **of_run)])
        assert [one["data"] for one in ask("/artifacts/filter", **of_run)] == [space.text("2026-03-02")]
        assert "already being served" in finished(space.spawn("serve"))[2]
    finally:
        children = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(signal.SIGTERM)
        code, _, err = finished(server)
    assert code == 0, err
    assert [one for one in psutil.wait_procs(children, timeout=10)[1] if one.status() != "zombie"] == []


def test_a_dask_cluster_gives_the_bytes_of_a_local_run(demo, tmp_path):
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    from predigest.demo import write_demo

    space = Space(tmp_path / "demo")
    write_demo(space.root)
    options = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(**options) as cluster, (space.root / "predigest.toml").open("a") as config:
        print(f'[dask]\naddress = "{cluster.scheduler_address}"', file=config, flush=True)
        assert finished(space.spawn("demo", "--direct"))[0] == 0
        assert cluster.scheduler.n_tasks > 0
    assert space.archive() == demo.archive()
