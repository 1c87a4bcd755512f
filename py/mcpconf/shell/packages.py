"""Reads the word that names a package or an image, and writes it with another version."""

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
# What follows an npm name's @ comes from the registry only if it is a version, a range or a tag.
_OTHER_SOURCE = regex(r"(?i)[:/\\]|^\.|\.(?:tgz|tar|tar\.gz)$")
_VERSION = regex(r"\w[\w.+-]{0,127}|sha256:[0-9a-f]{64}", re.ASCII)
_FORGES = {"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
_FIXED_TAG = regex(r"\d\.\d|\d{8}|(?:^|-)(?=[a-f]*+\d)[0-9a-f]{7}")
_MOVING_TAG = regex(r"(?:^|[-_.])(?:latest|main|master|edge|nightly|stable|next|canary|lts)(?:$|[-_.])")


def read_package(ecosystem: Ecosystem, spec: str, word: Word) -> Package | None:
    """Read the name of a package. None for a file or a folder of this computer."""
    if ecosystem == "container":
        return _image(spec, word)
    if _is_local(spec):
        return None
    if ecosystem == "go":
        module, _, version = spec.partition("@")
        is_fetched = "." in module.partition("/")[0] and not module.endswith(".go")
        return _fetched("go", module, word, module, version) if is_fetched else None
    if address := _ADDRESS.search(spec[:2000]):
        place = address["place"].replace(":", "/") if address[0].startswith("git@") else address["place"]
        return _fetched(ecosystem, spec, word, place, address["revision"])
    if ecosystem == "nuget":
        name, _, version = spec.partition("@")
        return Package("nuget", name, version or None, bool(_EXACT_VERSION.fullmatch(version)), word)
    if ecosystem == "npm":
        return _npm(spec, word)
    if spec.endswith((".py", ".whl")):
        return None
    match = _REQUIREMENT.match(spec)
    if match is None:
        return Package("pypi", spec, None, False, word)
    if match[2] == "@" and _OTHER_SOURCE.search(match[3]):
        return Package("pypi", spec, None, False, word, match[3])
    pinned = match[2] in ("==", "===", "@") and match[3].removeprefix("v")[:1].isdigit() and "*" not in match[3]
    return Package("pypi", match[1], match[3] or None, pinned, word)


def _is_local(spec: str) -> bool:
    is_path = spec.startswith((".", "/", "~", "\\", "file:")) or spec[1:3] in (":\\", ":/")
    return is_path or any(found.start == 0 for found in deliberate_references(spec))


def _fetched(ecosystem: Ecosystem, spec: str, word: Word, place: str, revision: str | None) -> Package:
    revision = revision if revision and "=" not in revision else None
    pinned = _FIXED_REVISION.fullmatch(revision or "") is not None
    return Package(ecosystem, spec, revision, pinned, word, place.rstrip("/").removesuffix(".git"))


def _npm(spec: str, word: Word) -> Package | None:
    if spec.endswith(SCRIPT_ENDINGS) and "/" in spec and spec[0] != "@":
        return None
    # With an alias, the real package comes second.
    real = re.sub(r"(?i)^(?:@?[^@]++@)?npm:", "", spec)
    name, _, version = real[1:].partition("@")
    if short := _SHORTHAND.fullmatch(real) or _SHORTHAND.fullmatch(version):
        return _fetched("npm", spec, word, f"{_FORGES[short['forge'] or 'github']}/{short['path']}", short["revision"])
    if _OTHER_SOURCE.search(version) and " " not in version:
        return Package("npm", spec, None, False, word, version)
    return Package("npm", real[:1] + name, version or None, bool(_EXACT_VERSION.fullmatch(version)), word)


def _image(spec: str, word: Word) -> Package:
    reference, _, digest = spec[1:].partition("@")
    reference = spec[:1] + reference
    name, colon, tag = reference.rpartition(":")
    if not colon or "/" in tag:
        name, tag = reference, ""
    pinned = ":" in digest or (_FIXED_TAG.search(tag[:128]) is not None and not _MOVING_TAG.search(tag[:128]))
    return Package("container", name, digest or tag or None, pinned, word)


def with_version(package: Package, version: str) -> str | None:
    """Write the package's word with this version. None if it is no version, or the package is a file's address."""
    text = package.word.text
    lead = text[: text.find("=") + 1] if text.startswith("-") else ""
    spec = text.removeprefix(lead)
    if not _VERSION.fullmatch(version) or (":" in version and package.ecosystem != "container"):
        return None
    if package.ecosystem == "container":
        return lead + package.name + ("@" if ":" in version else ":") + version
    if package.ecosystem == "pypi" and not package.location:
        match = _REQUIREMENT.match(spec)
        name = spec[: match.start(2)].rstrip() if match and match[2] else spec
        return lead + name + ("@" if version == "latest" or "@" in spec else "==") + version
    is_git = "git+" in spec or (package.ecosystem == "npm" and ("://" not in spec or ".git" in spec))
    if package.location and package.ecosystem != "go" and not (is_git and re.match(r"[\w-]++\.", package.location)):
        return None
    sign = "#" if package.location and package.ecosystem == "npm" else "@"
    spec, hash_sign, fragment = spec.partition("#") if sign == "@" else (spec, "", "")
    return lead + spec.removesuffix(f"{sign}{package.version or ''}") + sign + version + hash_sign + fragment
