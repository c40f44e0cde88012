"""What Feishu/Lark, WeCom and DingTalk each expect: the message, its limit, its signature and its error code."""

import base64
import hmac
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from predigest.delivery.digest import Digest

Body = dict[str, Any]
Signature = tuple[Body, dict[str, str]]  # what it adds to the body, and to the query


class Service(NamedTuple):
    body: Callable[[Digest], Body]
    fits: Callable[[Body], bool]
    sign: Callable[[str, float], Signature] | None
    code_keys: tuple[str, ...]  # where a reply keeps its error code


def encode(body: Body) -> bytes:
    """UTF-8, not ASCII escapes, which would double the size of Chinese."""
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()


def _markdown(digest: Digest, line_end: str) -> str:
    lines = [
        f"### {digest.title}",
        *(f"**{line.text.strip()}**" if line.is_heading else line.text for line in digest.lines),
    ]
    return line_end.join(lines + ([f"[{digest.link[0]}]({digest.link[1]})"] if digest.link else []))


def _feishu_card(digest: Digest) -> Body:
    elements: list[Body] = [
        {
            "tag": "div",
            "text": {"tag": "lark_md", "content": f"**{line.text.strip()}**"} if line.is_heading else _plain(line.text),
        }
        for line in digest.lines
    ]
    if digest.link:
        button = {"tag": "button", "type": "primary", "text": _plain(digest.link[0]), "url": digest.link[1]}
        elements.append({"tag": "action", "actions": [button]})
    return {
        "msg_type": "interactive",
        "card": {"header": {"template": "blue", "title": _plain(digest.title)}, "elements": elements},
    }


def _plain(text: str) -> Body:
    return {"tag": "plain_text", "content": text}


def _hmac(key: str, message: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), message.encode(), "sha256")).decode()


def _sign_feishu(secret: str, now: float) -> Signature:
    return {"timestamp": str(int(now)), "sign": _hmac(f"{int(now)}\n{secret}", "")}, {}


def _sign_dingtalk(secret: str, now: float) -> Signature:
    stamp = str(int(now * 1000))
    return {}, {"timestamp": stamp, "sign": _hmac(secret, f"{stamp}\n{secret}")}


SERVICES = {
    "feishu": Service(_feishu_card, lambda body: len(encode(body)) <= 19_800, _sign_feishu, ("code", "StatusCode")),
    "wecom": Service(
        lambda digest: {"msgtype": "markdown", "markdown": {"content": _markdown(digest, "\n")}},
        lambda body: len(body["markdown"]["content"].encode()) <= 4096,
        None,
        ("errcode",),
    ),
    "dingtalk": Service(
        lambda digest: {"msgtype": "markdown", "markdown": {"title": digest.title, "text": _markdown(digest, "\n\n")}},
        lambda body: len(encode(body)) <= 20_000,
        _sign_dingtalk,
        ("errcode",),
    ),
}
