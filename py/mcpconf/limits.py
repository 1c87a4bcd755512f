"""What mcpconf refuses to go past. docs/privacy-and-limits.md states these for users."""

MAX_BYTES = 10_000_000
MAX_DEPTH = 100
MAX_ALIAS_NODES = 50_000
MAX_SLIPS = 50_000
MAX_FINDINGS = 1_000
