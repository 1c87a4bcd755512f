"""What a field is for, whatever a client calls it."""

from typing import Literal

Role = Literal[
    "name",
    "type",
    # Which HTTP transport a remote server speaks, where "type" does not tell.
    "transport_hint",
    "command",
    "args",
    "env",
    "env_file",
    "forwarded_env",
    "cwd",
    "url",
    "headers",
    "header_variables",
    "bearer_token",
    "bearer_variable",
    "timeout",
    "startup_timeout",
    "enabled",
    "disabled",
    "approved_tools",
    "approve_all",
    "included_tools",
    "excluded_tools",
    "description",
    "other",
]
# These hold the names of variables, not their values.
NAMING_ROLES: tuple[Role, ...] = ("forwarded_env", "header_variables", "bearer_variable")
VALUE_ROLES: tuple[Role, ...] = ("command", "args", "env", "cwd", "url", "headers", "env_file", "bearer_token")

Side = Literal["local", "remote"]
