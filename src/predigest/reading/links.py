"""Web addresses, and the canonical form by which two notes are seen to link the same page."""

import re

from predigest.reading.block import Block

BARE_URL = re.compile(r"https?://[A-Za-z0-9][-A-Za-z0-9._~:/?#@!$&*+=%]{0,2000}")
_PARTS = re.compile(r"(?i)https?://(?:www\.|m\.)?([^/?#\s]+)([^?#\s]*)(?:\?([^#\s]*))?(#\S*)?$")
_TRACKING = re.compile(r"(?i)(?:utm_\w*|ref|ref_src|source|from|spm|fbclid|gclid|si|s|share\w*)=")
_HOST_ALIASES = {"hf.co": "huggingface.co", "twitter.com": "x.com"}


def urls_in(block: Block) -> list[str]:
    """The http(s) addresses that a block links or spells out."""
    urls = [url for _, url in block.links if _PARTS.match(url)]
    if "://" in block.plain:
        urls += [url for found in BARE_URL.findall(block.plain) if (url := found.rstrip(".:!?*")) not in urls]
    return urls


def canonical(url: str) -> str:
    """The address without scheme, `www`, tracking parameters, fragment or trailing slash."""
    found = _PARTS.match(url)
    if not found:
        return ""
    host = _HOST_ALIASES.get(found[1].lower(), found[1].lower())
    path = found[2].removesuffix("index.html").rstrip("/")
    if host == "github.com":
        path = path.lower().removesuffix(".git")
    query = found[3] and "&".join(sorted(pair for pair in found[3].split("&") if pair and not _TRACKING.match(pair)))
    return host + path + ("?" + query if query else "")
