"""Rules on how a package or an image is spelt."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping

from mcpconf.base.messages import _
from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import is_literal
from mcpconf.base.rule import Rule
from mcpconf.model.config import Config
from mcpconf.model.line_repairs import reworded
from mcpconf.model.servers import Server
from mcpconf.rules.examples import entry
from mcpconf.rules.findings import Finding, warning
from mcpconf.shell.mixups import UVX
from mcpconf.shell.model import Ecosystem, Launch, Package
from mcpconf.syntax.tree import Repair

_DASHES = (r"[‐-―−]", "-")
_Respelling = tuple[str, str | Callable[[re.Match[str]], str]]
# What a registry or its launcher refuses, and what was meant.
_RESPELLINGS: Mapping[Ecosystem, tuple[_Respelling, ...]] = {
    "npm": (
        _DASHES,
        (r"^(?!npm:|jsr:)(@?[\w./-]++)(?:==?|:)(?=latest$|v?\d)", r"\1@"),
        (r"^(@[\w.-]++)\\", r"\1/"),
        (r"^(?=\w[\w.-]*+/[\w.-]++@)", "@"),
        (r"@(?:lastest|lates|latests|Latest|LATEST)$", "@latest"),
        (r"^@?[\w./-]++(?=@|$)", lambda match: match[0].lower()),
    ),
    "pypi": (
        _DASHES,
        (r"^([\w.-]++)(?::|==?)latest$", r"\1@latest"),
        (r"^([\w.-]++)[:=](?=v?\d)", r"\1=="),
        (r"^([\w.-]++)@[\^~](?=\d)", r"\1>="),
        (r"@(?:lastest|lates|latests)$", "@latest"),
    ),
    "container": (
        _DASHES,
        (r"^https?://|^@", ""),
        (r"(?:@|==)(?=latest$|v?\d[\w.-]*+$)", ":"),
        (r"^[\w./-]++(?=[:@][^/]*+$|$)", lambda match: match[0].lower()),
    ),
}
_IMPOSSIBLE = {
    "npm": regex(r"@[^/]*+$|@[^/]++/[^/@]*+/|@[^/]++/$"),
    "pypi": regex(r"[\w.-]++@(?:next|beta|canary|main)$"),
}
_PAGE = regex(
    r"https://(?:www\.npmjs\.com/package|pypi\.org/project)/(?P<name>(?:@[\w.-]++/)?[\w.-]++)/?"
    r"|(?:https://)?(?P<repository>github\.com/[\w.-]++/[\w.-]++)(?<!\.git)"
)
_VERSION_APART = regex(r"@(?:latest|\d++\.[\d.]++)")
_VARIABLE = regex(r"[A-Z][A-Z0-9_]*+(?:=|$)")


def check_launch(config: Config, server: Server, launch: Launch) -> Iterator[Finding]:
    package = launch.package
    if package is None:
        return
    if page := _PAGE.fullmatch(package.word.text):
        better = page["name"] or f"git+https://{page['repository']}"
        if page["name"] or package.ecosystem == "pypi":
            fix = reworded(config, server, _("Correct the name"), {package.word: [better]})
            yield _cannot_fetch(server, launch, package, fix)
    elif launch.arguments and _VERSION_APART.fullmatch(launch.arguments[0].text):
        version = launch.arguments[0]
        changes = {package.word: [package.word.text + version.text], version: ()}
        fix = reworded(config, server, _("Join the two halves"), changes) if not package.version else None
        message = _('"{word}" stands apart from its package, and reaches the server as an argument.', word=version.node)
        yield warning(IMPOSSIBLE_PACKAGE, server, version.node, message, _("Write them as one string."), fix)
    elif not package.location and is_literal(package.word.text) and " " not in package.word.text:
        finding = _impossible(config, server, launch, package) or _program_name(config, server, launch, package)
        yield from filter(None, [finding])


IMPOSSIBLE_PACKAGE = Rule(
    "impossible-package-name",
    "connection",
    _("A package or an image has a name that its registry cannot have"),
    _("npm writes name@version, PyPI name==version and Docker name:tag. npm and Docker take no capital letters."),
    bad=entry("npx -y notes-server:1.0.0"),
    good=entry("npx -y notes-server@1.0.0"),
    fixable=True,
)


def _impossible(config: Config, server: Server, launch: Launch, package: Package) -> Finding | None:
    word = package.word
    lead = word.text[: word.text.find("=") + 1] if word.text[0] == "-" else ""
    spec = word.text.removeprefix(lead)
    if len(spec) > 300 or (_VARIABLE.match(spec) and launch.arguments and "==" not in spec):
        return None
    mended = spec
    for pattern, replacement in _RESPELLINGS.get(package.ecosystem, ()):
        mended = re.sub(pattern, replacement, mended)
    hopeless = _IMPOSSIBLE.get(package.ecosystem)
    if mended == spec and not (hopeless and hopeless.match(spec)):
        return None
    fix = reworded(config, server, _("Correct the name"), {word: [lead + mended]}) if mended != spec else None
    return _cannot_fetch(server, launch, package, fix)


def _cannot_fetch(server: Server, launch: Launch, package: Package, fix: Repair | None) -> Finding:
    form = {"pypi": "name==1.0.0", "container": "owner/name:1.0.0"}.get(package.ecosystem, "@scope/name@1.0.0")
    node = package.word.node
    message = _('{launcher} cannot fetch anything that is spelt "{word}".', launcher=launch.launcher or "", word=node)
    advice = _("Copy the name from the server's own page. It is written like {form}.", form=form)
    return warning(IMPOSSIBLE_PACKAGE, server, node, message, advice, fix)


UVX_PROGRAM_NAME = Rule(
    "uvx-program-name",
    "connection",
    _("uvx may not find the package's program"),
    _(
        "uvx finds a package however its name is spelt, but then starts the program of exactly that spelling. "
        "On Windows, older versions of uv miss a program with a dot in its name."
    ),
    bad=entry("uvx notes_server==1.0.0"),
    good=entry("uvx notes-server==1.0.0"),
    fixable=True,
)


def _program_name(config: Config, server: Server, launch: Launch, package: Package) -> Finding | None:
    word = launch.executable or package.word
    name = word.text if launch.executable else package.name
    if launch.launcher not in UVX or not re.fullmatch(r"[\w.-]+", name) or launch.script or launch.module:
        return None
    if "_" in name and not launch.executable:
        better = [word.text.replace(name, name.replace("_", "-"), 1)]
        message = _("uvx looks for a program with these underscores, and most packages spell theirs with hyphens.")
        advice = _("Unless the server's own page spells it so, use hyphens.")
        title = _("Use hyphens")
    elif config.os == "windows" and not launch.border and "." in name and not name.endswith((".exe", ".py")):
        if name.startswith("python"):
            return None
        better = [f"{name}.exe"] if launch.executable else ["--from", word.text, f"{name}.exe"]
        message = _("On Windows, older versions of uv cannot start a program that has a dot in its name.")
        advice = _('Update uv, or give the package after "--from", and then the program with ".exe".')
        title = _("Name the program to start")
    else:
        return None
    return warning(
        UVX_PROGRAM_NAME, server, word.node, message, advice, reworded(config, server, title, {word: better})
    )
