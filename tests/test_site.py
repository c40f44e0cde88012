"""The static site, on disk and in a real browser."""

import functools
import re
import shutil
import threading
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from space import Space, paper, pid

HOSTILE = (
    r"\<script>window.ran=1\</script> \<img src=x onerror=window.ran=1> \</title>\</style>"
    " <script>window.ran=1</script> [go](javascript:window.ran=1) ![i](https://example.org/i.png)"
)


@pytest.fixture(scope="module")
def site(demo, tmp_path_factory):
    """The demo, revised by a hostile note."""
    space = Space(shutil.copytree(demo.root, tmp_path_factory.mktemp("site") / "demo"))
    space.note(
        paper(1, f"Hostile KV cache {HOSTILE} ★★★★★", f"It cuts latency by 40% {HOSTILE}."), "a<b>", "2026-03-08"
    )
    space.run("2026-03-08")
    return space


def test_every_link_within_the_site_leads_somewhere(site):
    pages = list((site.root / "site").rglob("*.html"))
    assert {"pending.html", f"{pid(1)}.html", "2026-03-08.r1.html"} <= {page.name for page in pages}
    for page in pages:
        for address in re.findall(r'<(?:a|link|script) [^>]*?(?:href|src)="([^"#]+)', page.read_text("utf-8")):
            if not address.startswith(("https://arxiv.org/", "https://example.org/", "data:")):
                assert (page.parent / unquote(unescape(address))).exists(), (page, address)


def test_the_feed_has_what_atom_requires(site):
    atom = "{http://www.w3.org/2005/Atom}"
    feed = ElementTree.parse(site.root / "site/topics/serving/feed.xml").getroot()
    entries = feed.findall(f"{atom}entry")
    assert len({entry.findtext(f"{atom}id") for entry in entries}) == 7
    assert feed.findtext(f"{atom}author/{atom}name")
    for element in (feed, *entries):
        assert element.findtext(f"{atom}id").startswith("urn:uuid:")
        assert element.findtext(f"{atom}title")
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", element.findtext(f"{atom}updated"))


def test_a_run_rewrites_only_what_changed(space):
    space.note(paper(1), name="2026-03-01")
    space.backfill("2026-03-01", "2026-03-03")
    assert "set `enabled = true`" in space.cli("site").err
    space.configure(more="[site]\nenabled = true")
    before = {path: path.stat().st_mtime_ns for path in (space.root / "site").rglob("*.html")}
    space.note(paper(2), name="2026-03-04")
    space.run("2026-03-04")
    changed = {path.name for path, time in before.items() if path.stat().st_mtime_ns != time}
    assert changed == {"index.html", "pending.html", "2026-03-03.html"}
    assert "Site:" not in space.run("2026-03-04").out


@pytest.fixture(scope="module")
def browser():
    executable = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not executable:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=["--disable-quic"])


@pytest.fixture(params=["disk", "host"])
def top(site, request):
    if request.param == "disk":
        yield (site.root / "site").as_uri()
        return
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.root / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_reader_searches_and_follows_a_citation_on_a_phone(browser, top):
    page, faults = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith((top, "data:")) or faults.append(request.url))
    page.route(lambda url: not url.startswith(top), lambda route: route.abort())

    def search(words):
        page.goto(f"{top}/index.html")
        page.fill("#query", words)
        return page.locator("#results a")

    assert "Palimpsest" in search("过期 事实").first.inner_text()
    assert "<script>" in search("hostile").first.inner_text()
    assert page.evaluate("window.ran") is None
    search("sieveline evicts").first.click()
    card = page.locator("article:target")
    assert not card.locator(".here").first.is_visible()
    card.locator(".cite summary").first.click()
    assert "Tool output fills an agent's KV cache" in card.locator(".here").first.inner_text()
    assert page.locator(".sides > div > b").all_inner_texts() == ["37.5%", "57.5%"]
    for path in ("topics/serving/2026-03-08", f"papers/{pid(1)}", "topics/serving/index", "topics/serving/pending"):
        page.goto(f"{top}/{path}.html")
        assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 0, 0]
        assert page.locator("a[href^=javascript]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert faults == []
