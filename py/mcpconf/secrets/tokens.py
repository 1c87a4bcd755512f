"""Detectors that go by the look of the text alone: known tokens, random runs and home paths."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.placeholders import has_placeholder
from mcpconf.secrets.hits import Hit
from mcpconf.secrets.literals import is_path, is_stand_in, looks_random

_TOKEN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
        (?:gh[pousr]|npm|hf|gsk|r8|sbp|ntn|secret|whsec|shp(?:at|ca|pa|ss)|do[opr]_v1|lin_(?:api|oauth)|e2b|rnd
          |apify_api|nfp|sq[apu]|napi|phx)_[A-Za-z0-9]{20,}
      | (?:github_pat|figd|sntry[su]|gls[ac]|glc|lsv2_(?:pt|sk)|pcsk|sb_secret|jina|[sr]k_(?:live|test))_[\w=-]{16,}
      | (?P<loose>(?:sk|gl(?:pat|dt|rt|ptt)|xox[a-z]|xapp|tvly|pplx|xai|fc|ctx7sk|pypi|PMAK|GOCSPX|NRAK
          |dckr_pat)-[\w-]{16,})
      | (?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])
      | AIza[\w-]{30,}
      | ATATT[\w=-]{20,}
      | dapi[0-9a-f]{32}
      | (?:ya29|hvs|dp\.(?:st|pt))\.[\w.-]{20,}
      | SG\.[\w-]{16,128}\.[\w-]{16,}
      | pat[A-Za-z0-9]{14}\.[0-9a-f]{64}
      | (?<![_-])(?:[ps]k\.)?eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*)*
      | \d{8,10}:AA[\w-]{30,}
    )""",
    re.VERBOSE | re.ASCII,
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----\s*+((?:[^-]|-(?!----))*+)")
_DUMMY_TOKEN = re.compile(r"example|placeholder|dummy|redacted|[_-]your[_-]|x{8}|0{16}", re.IGNORECASE)
_RUN = re.compile(r"[\w+/-]{16,}={0,2}", re.ASCII)
_SEGMENT = re.compile(r"[\w+-]{16,}={0,2}", re.ASCII)
# Its slashes cut it into what look like the short steps of a path, but its padding gives it away.
_BASE64_IN_PATH = re.compile(r"(?:(?<=\w/)|(?<=^//))(?![a-z0-9]*+/)[A-Za-z0-9+/]{16,}+={1,2}$")
_LONG_WITH_DIGIT = re.compile(r"(?=\D*+\d)[A-Za-z0-9]{24,}+")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_DIGEST_PREFIX = re.compile(r"(?:sha-?\d{1,3}|md5|blake\w{1,3})[:=-]", re.IGNORECASE)
_BEFORE_DIGEST = re.compile(_DIGEST_PREFIX.pattern + "$", re.IGNORECASE)
_COMMIT = re.compile(r"[0-9a-f]{7,40}")
_GIT = re.compile(r"git[+@:]|\.git\b|github|gitlab|bitbucket|codeberg|huggingface")
_WORD_BEFORE = re.compile(r"[^\s\"']*")
_CONTEXT = 200
_SHORTEST_RANDOM_SECRET = 20
_HOME = re.compile(
    r"""(?:[/\\](?:Users|home|Documents\ and\ Settings)|:[/\\]{1,2}(?i:users))(?:[/\\]{1,4}|[\b\f\r\t\n])
        (?P<name>\w[\w.@'’~-]*+(?:(?:(?:\ |%20)\w[\w.'-]*+){1,3}(?=[/\\])|(?:\ [A-Z]\w*+){1,2}$)?)(?<!')
      | (?<!\w)-(?:Users|home)-(?P<flattened>\w+)""",
    re.VERBOSE,
)
_SHARED_HOMES = frozenset({"Shared", "Public", "Default", "linuxbrew"})


def token_hits(text: str) -> Iterator[Hit]:
    for match in _TOKEN.finditer(text):
        token = match[0]
        # Short prefixes also begin package names, such as sk-learn-model-server.
        if match["loose"] and token.islower() and max(map(len, re.split("[_-]", token))) < 12:
            continue
        yield Hit(*match.span(), "caution" if _DUMMY_TOKEN.search(token) or has_placeholder(token) else "token")
    for match in _PRIVATE_KEY.finditer(text):
        if body := match[1].rstrip():
            yield Hit(match.start(1), match.start(1) + len(body), "caution" if _is_dummy_key(body) else "token")


def _is_dummy_key(body: str) -> bool:
    return len(body) < 16 or "..." in body or "REDACTED" in body or has_placeholder(body[:_CONTEXT])


def random_hits(text: str) -> Iterator[Hit]:
    for run in _RUN.finditer(text):
        start, end = run.span()
        if not any(map(_may_be_generated, _SEGMENT.findall(run[0]) or [run[0]])) and not looks_random(run[0]):
            continue
        lead = _WORD_BEFORE.match(text[max(start - _CONTEXT, 0) : start][::-1])
        before = lead[0][::-1] if lead else ""
        if _BEFORE_DIGEST.search(before) or _DIGEST_PREFIX.match(run[0]):
            continue
        word = before + run[0][:_CONTEXT]
        in_url = "://" in word
        in_path = not in_url and (is_path(word.rpartition("=")[2] or word) or "\\" in before or before.endswith("}"))
        if "/" in run[0] and not in_url and looks_random(run[0]) and _is_base64(run[0]):
            yield Hit(start, end, "caution" if in_path and run[0].count("/") > 2 else "random")
            continue
        if in_url and (encoded := _BASE64_IN_PATH.search(run[0][-_CONTEXT:])) and looks_random(encoded[0]):
            yield Hit(end - len(encoded[0]), end, "caution")
        for segment in _SEGMENT.finditer(text, start, end):
            if _may_be_generated(segment[0]) and not (_COMMIT.fullmatch(segment[0]) and _GIT.search(word)):
                likely = not in_path and _is_likely(segment[0], in_url)
                yield Hit(*segment.span(), "random" if likely else "caution")


def _may_be_generated(segment: str) -> bool:
    return looks_random(segment) or bool(_UUID.search(segment) or _LONG_WITH_DIGIT.fullmatch(segment))


def _is_base64(run: str) -> bool:
    """As opposed to a path, which has plain words between its slashes."""
    return not any(len(part) > 3 and part.isalpha() and part[1:].islower() for part in run.split("/")[:2])


def _is_likely(segment: str, in_url: bool) -> bool:
    # On its own a UUID is mostly a tenant or a project; in an address it often stands in for a login.
    is_generated = in_url if _UUID.search(segment) else looks_random(segment)
    return is_generated and len(segment) >= _SHORTEST_RANDOM_SECRET and not is_stand_in(segment)


def home_hits(text: str) -> Iterator[Hit]:
    for match in _HOME.finditer(text):
        group = "name" if match["name"] else "flattened"
        if match[group] not in _SHARED_HOMES and not has_placeholder(match[group]):
            yield Hit(*match.span(group), "home")
