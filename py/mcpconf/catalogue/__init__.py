"""What is known of published servers. The facts are in the TOML files, and `index` looks them up."""

from __future__ import annotations

from mcpconf.base.messages import _

DATE = "2026-12-26"
NOTICE = _(
    "Facts on popular servers and their advisories date from {date}. That a server is not mentioned means nothing.",
    date=DATE,
)
