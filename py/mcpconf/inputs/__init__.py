"""Command lines, links, server.json and Markdown, read into trees that keep their offsets."""

from __future__ import annotations

from mcpconf.inputs.model import Reading


def read_input(text: str, filename: str | None) -> Reading | None:
    """None for a config, sound or broken."""
    return None
