"""What a server would run or reach, for the user to read before adding it."""

from __future__ import annotations

import shlex

from mcpconf.base.messages import Message, _
from mcpconf.base.printable import printable
from mcpconf.model.grants import helper_commands
from mcpconf.model.servers import Server


def what_it_does(server: Server) -> Message:
    """One line with the real values, never shortened. It is for reading, and must not go into anything shared."""
    if server.launch:
        variables = [f"{name}={_quoted(str(node.value))}" for name, node in server.members("env").items()]
        line = " ".join([*variables, *(_quoted(word.text) for word in server.launch.meant)])
        if folder := server.text("cwd"):
            return _("Runs on your computer, in {folder}: {line}", folder=printable(folder), line=printable(line))
        return _("Runs on your computer: {line}", line=printable(line))
    url = server.text("url")
    if url is None:
        return _("The entry does not say.")
    sent = [
        f"{name}: {node.value}"
        for role in ("headers", "header_variables")
        for name, node in server.members(role).items()
    ]
    sent += filter(None, [server.text("bearer_variable")])
    message = _("Connects to {url}", url=printable(url))
    if sent:
        message = _("{connects}, and sends {headers}", connects=message, headers=printable(", ".join(sent)))
    if helpers := "; ".join(node.value for node in helper_commands(server)):
        message = _("{connects}, and runs on your computer: {line}", connects=message, line=printable(helpers))
    return message


def _quoted(word: str) -> str:
    """Quote a word, only so that the words can be told apart."""
    return shlex.quote(word) if not word or any(sign in word for sign in " '\"") else word
