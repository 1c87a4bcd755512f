"""What each app, or its model's API, is known to refuse in a tool list, with the evidence and its date."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.tool_review.schemas import Feature


class Refusal(NamedTuple):
    """What happens, in a sentence with `{app}` in it, and how that is known."""

    outcome: Message
    evidence: Message
    # False where the tool still works, or the evidence is old.
    is_loss: bool = True


class Names(NamedTuple):
    """The name that the model sees, and what becomes of one that is too long."""

    form: str
    longest: int
    refusal: Refusal


class App(NamedTuple):
    """What is known of one app's handling of tools."""

    schemas: Mapping[Feature, Refusal] = MappingProxyType({})
    names: Names | None = None
    # For a name with other characters than letters, digits, _ and -.
    odd_names: Refusal | None = None
    most_tools: tuple[int, Refusal] | None = None
    # How it spares the context.
    defers: Message | None = None
    # The top-level key of a table that turns tools off.
    switches: str | None = None
    # Where tools are limited, if not in this file.
    limits_elsewhere: Message | None = None


def _run(version: str) -> Message:
    return _("Observed with {version} on {date}.", version=version, date="2026-12-31")


def _report(thread: str, date: str) -> Message:
    return _("Reported in {thread} on {date}.", thread=thread, date=date)


def _source(repository: str, date: str) -> Message:
    return _("Read in the source of {repository}, as of {date}.", repository=repository, date=date)


def _second_hand(date: str) -> Message:
    return _("From second-hand accounts, gathered on {date}.", date=date)


_DROPPED = _("{app} leaves such a tool out.")
_ALL_LOST = _("{app} then loses all of this server's tools.")
_REQUEST_FAILS = _("{app} then fails every request, whichever server it is for.")
_API_FAILS = _("{app} passes that on, and some models then refuse every request.")
_SHORTENED = _("{app} shortens the name, and the tool still works.")

_CLAUDE_CODE, _CODEX = _run("Claude Code 2.1.358"), _run("Codex 0.177.3")
_GEMINI, _OPENCODE, _COPILOT = _run("Gemini CLI 0.72.0"), _run("opencode 1.19.5"), _run("Copilot CLI 1.0.102")
_VSCODE = _source("microsoft/vscode-copilot-chat", "2026-03-28")
_GATHERED = _second_hand("2026-12-31")
_DESKTOP_NAMES = Refusal(_ALL_LOST, _report("evoila/meho#2745", "2026-08-02"))

APPS: Mapping[str, App] = {
    "claude-code": App(
        dict.fromkeys(("root-not-object", "parameter-name", "invalid"), Refusal(_DROPPED, _CLAUDE_CODE)),
        Names("mcp__{server}__{tool}", 128, Refusal(_DROPPED, _CLAUDE_CODE)),
        defers=_("By default, Claude Code is said to send only the names until a tool is needed."),
        limits_elsewhere=_(
            "Claude Code has no such field in a server's entry. In its settings.json, "
            'list each unwanted tool under "permissions", "deny", as "mcp__SERVER__TOOL".'
        ),
    ),
    "claude-desktop": App(
        {
            "output-draft-07": Refusal(
                _("{app} is reported to list such a tool, and then to fail each call to it."),
                _report("anthropics/claude-code#86142", "2026-08-15"),
            )
        },
        Names("{tool}", 64, _DESKTOP_NAMES),
        odd_names=_DESKTOP_NAMES,
    ),
    "codex": App(
        {"invalid": Refusal(_("{app} repairs some such tools, and leaves out the others."), _CODEX)},
        Names("mcp__{server}__{tool}", 128, Refusal(_SHORTENED, _CODEX, is_loss=False)),
        defers=_("With its default model, Codex sends no tool until it is needed."),
    ),
    "gemini-cli": App(
        {
            **dict.fromkeys(("root-not-object", "true-parameter", "output-not-object"), Refusal(_ALL_LOST, _GEMINI)),
            "missing-definition": Refusal(
                _API_FAILS, _report("google-gemini/gemini-cli#13326", "2025-11-18"), is_loss=False
            ),
        },
        Names("mcp_{server}_{tool}", 63, Refusal(_SHORTENED, _GEMINI, is_loss=False)),
        most_tools=(512, Refusal(_REQUEST_FAILS, _report("google-gemini/gemini-cli#25440", "2026-04-15"))),
    ),
    "opencode": App(
        {
            **dict.fromkeys(("root-not-object", "true-parameter"), Refusal(_ALL_LOST, _OPENCODE)),
            "root-choice": Refusal(_API_FAILS, _report("makenotion/notion-mcp-server#341", "2026-08-05")),
            "array-without-items": Refusal(_API_FAILS, _report("ruvnet/ruflo#1294", "2026-03-05")),
            "parameter-name": Refusal(_API_FAILS, _report("twilio-labs/mcp#56", "2026-02-12")),
            "invalid": Refusal(_API_FAILS, _report("Dokploy/mcp#74", "2026-08-16")),
        },
        Names("{server}_{tool}", 64, Refusal(_API_FAILS, _report("nanbingxyz/5ire#403", "2026-01-17"))),
        most_tools=(128, Refusal(_API_FAILS, _report("anomalyco/opencode#4909", "2025-11-29"))),
        switches="tools",
    ),
    "copilot-cli": App(names=Names("{server}-{tool}", 64, Refusal(_SHORTENED, _COPILOT, is_loss=False))),
    "vscode": App(
        {
            "root-not-object": Refusal(_("{app} gives the model such a tool without its parameters."), _VSCODE),
            "array-without-items": Refusal(_REQUEST_FAILS, _VSCODE),
            "invalid": Refusal(_("{app} leaves such a tool out, unless its schema is valid as draft-07."), _VSCODE),
        },
        Names("mcp_{server:.13}_{tool}", 64, Refusal(_SHORTENED, _GATHERED, is_loss=False)),
        most_tools=(128, Refusal(_("{app} must then group the tools, or have you turn some off."), _VSCODE)),
    ),
    "cursor": App(
        names=Names(
            "{server}{tool}",
            59,
            Refusal(
                _("{app} warns of it, and may leave the tool out."), _report("ComposioHQ/composio#2788", "2026-02-27")
            ),
        ),
        most_tools=(
            80,
            Refusal(
                _("{app} used to warn of that; its limit today is not known."),
                _report("Snowflake-Labs/mcp#77", "2025-09-02"),
                is_loss=False,
            ),
        ),
    ),
    "windsurf": App(most_tools=(100, Refusal(_("{app} takes no more than that."), _second_hand("2026-09-27")))),
    "antigravity": App(most_tools=(100, Refusal(_("{app} takes no more than that."), _GATHERED))),
    "zed": App(
        limits_elsewhere=_(
            "Zed has no such field in a server's entry. It is said to turn tools off by profile, "
            "under agent.profiles.PROFILE.context_servers.SERVER.tools."
        )
    ),
}
