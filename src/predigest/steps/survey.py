"""Looks over a workspace and writes down a first configuration for it."""

import json
from collections.abc import Callable
from typing import Any

from predigest.briefing.templating import render_template
from predigest.config import Settings
from predigest.errors import UnreadableError
from predigest.reading.document import read_document
from predigest.reading.keywords import draw_keywords
from predigest.reading.text import decode
from predigest.steps.documents import MAX_DOCUMENT_BYTES
from predigest.steps.land import read_bounded
from predigest.steps.scan import scan
from predigest.workspace import Workspace


def starter_config(workspace: Workspace, warn: Callable[[str], None]) -> str:
    """The text of a commented `predigest.toml`."""
    return render_template(
        workspace.templates,
        "predigest.toml.j2",
        timezone=workspace.timezone,
        topics=[_topic(workspace, settings, warn) for settings in workspace.topics.values()],
        producers=sorted({found.producer for found in scan(workspace) if found.producer and "/" in found.below}),
        quoted=lambda value: json.dumps(value, ensure_ascii=False),
    )


def _topic(workspace: Workspace, settings: Settings, warn: Callable[[str], None]) -> dict[str, Any]:
    topic = {"name": settings.topic, "living_doc": settings.living_doc, "keywords": ["*"], "language": None}
    if settings.living_doc:
        try:
            document = read_document(decode(read_bounded(workspace.root / settings.living_doc, MAX_DOCUMENT_BYTES))[0])
            topic |= {"keywords": draw_keywords(document), "language": document.language}
        except (OSError, UnreadableError) as error:
            warn(f"warning: {settings.living_doc}: {error}")
    return topic
