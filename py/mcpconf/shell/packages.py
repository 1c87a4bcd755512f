"""Reads the word that names a package or an image."""

from __future__ import annotations

import re

from mcpconf.base.patterns import regex
from mcpconf.base.references import deliberate_references
from mcpconf.shell.model import SCRIPT_ENDINGS, Ecosystem, Package, Word

_EXACT_VERSION = regex(r"=?v?\d+\.\d+\.\d+[\w.+-]*")
_FIXED_REVISION = regex(r"[0-9a-f]{7,40}|v?\d+(?:\.\d+)+")
_REQUIREMENT = regex(r"([\w.-]++)(?:\[[^\]]*+\])?\s*+(===?|@|[<>~!]=?)?\s*+(.*)", re.DOTALL)
_ADDRESS = regex(r"(?:[a-z+]{3,12}://(?:[^/]*@)?|^git@(?=[\w.-]++:))(?P<place>[^@#?]*+)(?:[@#](?P<revision>[^#&]*+))?")
_SHORTHAND = regex(r"(?:(?P<forge>github|gitlab|bitbucket):)?(?P<path>\w[\w.-]*+/[\w.-]++)(?:#(?P<revision>.*+))?")
_FORGES = {"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
_FIXED_TAG = regex(r"\d\.\d|\d{8}|(?:^|-)(?=[a-f]*+\d)[0-9a-f]{7}")
_MOVING_TAG = regex(r"(?:^|[-_.])(?:latest|main|master|edge|nightly|stable|next|canary|lts)(?:$|[-_.])")


def read_package(ecosystem: Ecosystem, spec: str, word: Word) -> Package | None:
    """None for a file or a folder of this computer."""
    if ecosystem == "container":
        return _image(spec, word)
    if spec.startswith((".", "/", "~", "\\", "file:")) or spec[1:3] in (":\\", ":/"):
        return None
    if any(found.start == 0 for found in deliberate_references(spec)):
        return None
    if address := _ADDRESS.search(spec[:2000]):
        place = address["place"].replace(":", "/") if address[0].startswith("git@") else address["place"]
        return _fetched(ecosystem, spec, word, place, address["revision"])
    if ecosystem == "npm":
        return _npm(spec, word)
    if spec.endswith((".py", ".whl")):
        return None
    match = _REQUIREMENT.match(spec)
    if match is None:
        return Package("pypi", spec, None, False, word)
    pinned = match[2] in ("==", "===", "@") and match[3].removeprefix("v")[:1].isdigit() and "*" not in match[3]
    return Package("pypi", match[1], match[3] or None, pinned, word)


def _fetched(ecosystem: Ecosystem, spec: str, word: Word, place: str, revision: str | None) -> Package:
    revision = revision if revision and "=" not in revision else None
    pinned = _FIXED_REVISION.fullmatch(revision or "") is not None
    return Package(ecosystem, spec, revision, pinned, word, place.rstrip("/").removesuffix(".git"))


def _npm(spec: str, word: Word) -> Package | None:
    if spec.endswith(SCRIPT_ENDINGS) and "/" in spec and spec[0] != "@":
        return None
    if short := _SHORTHAND.fullmatch(spec):
        return _fetched("npm", spec, word, f"{_FORGES[short['forge'] or 'github']}/{short['path']}", short["revision"])
    # With an alias, the real package comes second.
    spec = spec.partition("@npm:")[2] or spec.removeprefix("npm:")
    name, _, version = spec[1:].partition("@")
    return Package("npm", spec[:1] + name, version or None, bool(_EXACT_VERSION.fullmatch(version)), word)


def _image(spec: str, word: Word) -> Package:
    reference, _, digest = spec[1:].partition("@")
    reference = spec[:1] + reference
    name, colon, tag = reference.rpartition(":")
    if not colon or "/" in tag:
        name, tag = reference, ""
    pinned = ":" in digest or (_FIXED_TAG.search(tag[:128]) is not None and not _MOVING_TAG.search(tag[:128]))
    return Package("container", name, digest or tag or None, pinned, word)
