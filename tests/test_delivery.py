"""Delivery to chat services, against stand-ins on loopback."""

import json
import logging
import threading

import pytest
from chat_services import SECRET, TOKEN, Chat
from space import DAY, paper, pid

from predigest.delivery import channels

KINDS = ["feishu", "wecom", "dingtalk", "apprise"]


@pytest.fixture
def chat(monkeypatch):
    monkeypatch.setattr(channels, "_PAUSE_SECONDS", 0)
    with Chat() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def connect(space, chat, monkeypatch):
    def connect(kind, topic="", more=""):
        monkeypatch.setenv("CHAT_URL", chat.address(kind))
        monkeypatch.setenv("CHAT_SECRET", SECRET)
        channel = f'kind = "{kind}"\nurl_env = "CHAT_URL"\nsecret_env = "CHAT_SECRET"\ntimeout = 1\nretry_delays = [0]'
        site = '[site]\nurl = "https://briefs.example.org"'
        space.configure(topic=f'keywords = ["*"]\n{topic}', more=f"{site}\n[channels.team]\n{channel}\n{more}")

    return connect


def pending(space):
    return json.loads(space.cli("status", "--json").out)["pending_deliveries"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_long_digest_arrives_whole_in_parts_that_fit(space, chat, connect, kind):
    connect(kind, "main = 60")
    space.note(
        "".join(paper(n, f"第{n}号工作：{'很长的标题' * 12}", "它会淘汰过期的缓存条目" * 9) for n in range(1, 61))
    )
    assert f"Delivered: t {DAY} to team" in space.run().out
    assert 1 < len(chat.received) == chat.requests
    assert all("".join(chat.received).count(f"第{n}号工作") == 1 for n in range(1, 61))
    assert f"https://briefs.example.org/topics/t/{DAY}.html" in chat.received[-1]


def test_a_revision_is_sent_once_and_says_what_changed(space, chat, connect):
    connect("feishu")
    space.note(paper(1))
    space.run()
    space.run()
    assert len(chat.received) == 1
    space.note(paper(2), "late")
    space.run("2026-03-06")
    assert len(chat.received) == 3
    assert f"Revision 2: net-new +{pid(2)}" in chat.received[1]


def test_a_backfill_sends_nothing_unless_asked(space, chat, connect):
    connect("wecom")
    space.note(paper(1))
    space.backfill("2026-03-04", DAY)
    assert chat.requests == 0
    space.backfill("2026-03-04", DAY, "--deliver")
    assert len(chat.received) == 2


@pytest.mark.parametrize(
    ("kind", "trouble", "message"),
    [
        ("feishu", "refuse", "refused with code 93000"),
        ("wecom", "refuse", "refused with code 93000"),
        ("dingtalk", "refuse", "refused with code 93000"),
        ("wecom", "429", "HTTP 429"),
        ("dingtalk", "silence", "no answer within 1 s"),
        ("apprise", "429", "Apprise could not send it"),
    ],
)
def test_a_failed_delivery_stays_pending_and_leaks_no_secret(space, chat, connect, caplog, kind, trouble, message):
    caplog.set_level(logging.DEBUG)
    connect(kind)
    space.note(paper(1))
    chat.script = [trouble] * 2
    outcome = space.run()
    assert (message in outcome.err, chat.requests, len(space.brief()["net_new"])) == (True, 2, 1)
    assert message in pending(space)[0]["last_error"]
    space.run()
    assert (len(chat.received), pending(space)) == (1, [])
    kept = b"".join(path.read_bytes() for path in space.root.rglob("*") if path.is_file())
    for secret in (TOKEN, SECRET):
        assert secret not in outcome.out + outcome.err + caplog.text
        assert secret.encode() not in kept


def test_a_passing_failure_is_retried_within_the_run(space, chat, connect):
    connect("wecom")
    chat.script = ["429"]
    assert "Delivered" in space.run().out


def test_parts_that_arrived_are_not_sent_again(space, chat, connect):
    connect("wecom", "main = 30")
    space.note("".join(paper(n, text="它会淘汰过期的缓存条目" * 9) for n in range(1, 31)))
    chat.script = ["ok", "refuse", "refuse"]
    space.run()
    space.cli("notify")
    assert [f"({n}/{len(chat.received)})" in part for n, part in enumerate(chat.received, 1)] == [True] * 3


def test_note_text_mentions_nobody(space, chat, connect):
    connect("feishu")
    space.note(
        paper(1, r"Ping @all \<at id=all>\</at>", r"Tell \<!channel> and @all to open \[this](javascript:x) now.")
    )
    space.run()
    assert "＠all" in chat.received[0]
    assert not any(live in chat.received[0] for live in ("@all", "<at", "<!", "](javascript"))


def test_a_failed_run_alerts(space, chat, connect):
    connect("dingtalk", more="alerts = true")
    (space.root / "doc.md").unlink()
    space.run(expect=1)
    (alert,) = chat.received
    assert "failed" in alert
    assert "doc.md is unusable" in alert


def test_notify_tries_a_channel(space, chat, connect, monkeypatch):
    connect("feishu")
    assert "team: sent" in space.cli("notify", "--test").out
    monkeypatch.setenv("CHAT_SECRET", "wrong")
    assert "code 19021" in space.cli("notify", "--test", expect=1).err
    monkeypatch.delenv("CHAT_URL")
    assert "CHAT_URL is not set" in space.cli("notify", "--test", expect=1).err
