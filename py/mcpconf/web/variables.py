"""The variables that a server takes from the computer, and how to set one there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from mcpconf.analysis import Analysis
from mcpconf.base.messages import Message, Translator, _
from mcpconf.clients.model import SYSTEMS, Client
from mcpconf.model.servers import Server
from mcpconf.report.card.checklist import StepRecord, needed_variables
from mcpconf.report.masked import MaskedServer


class Step(StepRecord):
    # The command with its real values. It is for the clipboard only.
    whole: str | None


def variables_of(analysis: Analysis, servers: Iterable[Server]) -> list[str]:
    """The names of the variables that these servers need to be set."""
    needed = (needed_variables(MaskedServer(server, analysis.config.masks)) for server in servers)
    return list(dict.fromkeys(name for for_app, for_server in needed for name in (*for_app, *for_server)))


def how_to_set(names: Sequence[str], client: Client, os: str | None, say: Translator) -> list[StepRecord]:
    """The steps that set these variables where the app sees them, on this system or on each."""
    # Only a plain name goes into a command.
    names = [name for name in names if name.isascii() and name.isidentifier()]
    if not names:
        return []
    steps = [step for system in ([os] if os else SYSTEMS) for step in _steps(names, client, system)]
    restart = _("Then quit the app fully and open it again.") if client.graphical else _("Then open a new terminal.")
    return [{"text": say(text), "command": command} for text, command in (*steps, (restart, None))]


def _steps(names: Sequence[str], client: Client, os: str) -> Iterator[tuple[Message, str | None]]:
    # An app that starts from an icon reads no shell's profile, unless it starts a shell for that.
    reads_profile = client.asks_shell or not client.graphical
    exports = "\n".join(f"export {name}='…'" for name in names)
    if os == "windows":
        text = _(
            'On Windows, open Start, type "environment variables", and choose the entry for your account. '
            "Under your own variables click New, then give this name and its value."
        )
        yield from ((text, name) for name in names)
    elif os == "macos" and reads_profile:
        yield _("On macOS, open Terminal and run this, which opens your profile."), "touch ~/.zshrc; open -e ~/.zshrc"
        yield _("Add this at its end, with the value in place of the dots, and save."), exports
    elif os == "macos":
        text = _(
            "On macOS, open Terminal and run this, with the value in place of the dots. "
            "It lasts until the Mac restarts."
        )
        yield text, "\n".join(f"launchctl setenv {name} '…'" for name in names)
    else:
        text = _(
            "On Linux, add this at the end of {profile}, with the value in place of the dots.",
            profile="~/.bashrc" if reads_profile else "~/.profile",
        )
        yield text, exports
        if not reads_profile:
            yield _("Log out, and log in again."), None
