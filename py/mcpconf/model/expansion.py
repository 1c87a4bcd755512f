"""Who expands a reference: the client, a shell that it starts, `mcp-remote`, or nobody."""

from __future__ import annotations

from collections.abc import Sequence

from mcpconf.base.references import Form, Reference, is_deliberate
from mcpconf.clients.roles import Role
from mcpconf.model.servers import Server
from mcpconf.syntax.tree import Node

_POSIX_FORMS = frozenset({Form.BRACES, Form.DEFAULT, Form.BARE, Form.OTHER})
_SHELL_FORMS = {
    "posix": _POSIX_FORMS,
    "cmd": frozenset({Form.PERCENT}),
    "powershell": frozenset({Form.POWERSHELL, Form.ENV_PREFIX, Form.BARE, Form.BRACES}),
}


def expanded_downstream(server: Server, role: Role, node: Node) -> frozenset[Form]:
    """The notations that something other than the client expands in this value."""
    launch = server.launch
    if launch is None or role not in ("command", "args"):
        return frozenset()
    if node in server.script_nodes:
        return _SHELL_FORMS[launch.shell or "posix"] | ({Form.BRACES} if launch.is_mcp_remote else set())
    if server.dialect.start.uses_shell:
        return _POSIX_FORMS | {Form.PERCENT, Form.POWERSHELL}
    through_cmd = {"*", launch.words[0].text} & {*server.dialect.start.through_cmd}
    by_cmd = _SHELL_FORMS["cmd"] if through_cmd else frozenset()
    return by_cmd | ({Form.BRACES} if node in server.relayed_header_nodes else set())


def left_unexpanded(server: Server, role: Role, node: Node, references: Sequence[Reference]) -> list[Reference]:
    variables = server.dialect.variables
    if not variables.known or not references:
        return []
    downstream = expanded_downstream(server, role, node)
    return [
        reference
        for reference in references
        if is_deliberate(reference, node.value)
        and reference.form not in downstream
        and not variables.expands(reference.form, reference.name, role)
    ]


def shell_expands_tilde(server: Server, role: Role, node: Node) -> bool:
    return Form.BARE in expanded_downstream(server, role, node)
