"""A loopback stand-in for Feishu, WeCom and DingTalk that enforces their limits and signatures."""

import base64
import hashlib
import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

SECRET, TOKEN = "invented-signing-secret", "invented-url-token"


def signed(key, message):
    return base64.b64encode(hmac.new(key.encode(), message.encode(), hashlib.sha256).digest()).decode()


def feishu(raw, body, _query):
    stamp = body.get("timestamp", "0")
    if body.get("sign") != signed(f"{stamp}\n{SECRET}", "") or abs(int(stamp) - time.time()) > 3600:
        return {"code": 19021, "msg": "sign match fail"}
    return {"code": 0 if body["msg_type"] == "interactive" and len(raw) <= 20_000 else 9499}


def wecom(_raw, body, _query):
    return {"errcode": 0 if len(body["markdown"]["content"].encode()) <= 4096 else 40058}


def dingtalk(raw, body, query):
    stamp = query.get("timestamp", ["0"])[0]
    if query.get("sign") != [signed(SECRET, f"{stamp}\n{SECRET}")] or abs(int(stamp) / 1000 - time.time()) > 3600:
        return {"errcode": 310000, "errmsg": "sign not match"}
    return {"errcode": 0 if body["markdown"]["title"] and len(raw) <= 20_000 else 460101}


class Chat(ThreadingHTTPServer):
    """`script` says how to answer the next requests: `ok`, `refuse`, `429` or `silence`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.script, self.requests = [], [], 0
        self.closing = threading.Event()

    def address(self, kind):
        return f"{'json' if kind == 'apprise' else 'http'}://127.0.0.1:{self.server_port}/{kind}?key={TOKEN}"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat, url = self.server, urlsplit(self.path)
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        chat.requests += 1
        step = chat.script.pop(0) if chat.script else "ok"
        if step == "silence":
            chat.closing.wait()
            return
        judge = {"/feishu": feishu, "/wecom": wecom, "/dingtalk": dingtalk}.get(url.path, lambda *_: {"code": 0})
        reply = judge(raw, json.loads(raw), parse_qs(url.query))
        key = next(iter(reply))
        if step == "refuse":
            reply = {key: 93000, "msg": f"bad key {TOKEN}"}
        elif step == "ok" and TOKEN in url.query + str(url.path == "/apprise" and TOKEN) and not reply[key]:
            chat.received.append(json.dumps(json.loads(raw), ensure_ascii=False))
        self.send_response(429 if step == "429" else 200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass
