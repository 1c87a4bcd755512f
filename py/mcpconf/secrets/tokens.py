"""Detectors that go by the look of the text alone: known tokens and random runs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcpconf.base.patterns import regex
from mcpconf.base.placeholders import has_placeholder
from mcpconf.secrets.hits import Hit
from mcpconf.secrets.literals import is_path, is_stand_in, looks_random

_TOKEN = regex(
    r"""(?<![A-Za-z0-9])(?:
        (?:gh[pousr]|npm|hf|gsk|r8|sbp|ntn|secret|whsec|shp(?:at|ca|pa|ss)|do[opr]_v1|lin_(?:api|oauth)|e2b|rnd
          |apify_api|nfp|sq[apu]|napi|phx)_[A-Za-z0-9]{20,}
      | (?:github_pat|figd|sntry[su]|gls[ac]|glc|lsv2_(?:pt|sk)|pcsk|sb_secret|jina|dckr_pat
          |[sr]k_(?:live|test))_[\w=-]{16,}
      | (?P<loose>(?:sk|gl(?:pat|dt|rt|ptt)|xox[a-z]|xapp|tvly|pplx|xai|fc|ctx7sk|pypi|PMAK|GOCSPX|NRAK)
          -[\w-]{16,}+(?:\.[0-9a-z]{2}(?:\.[0-9a-z]{7,9}|[0-9a-z]{7})\b)?)
      | ABSK[A-Za-z0-9+/]{40,}+=*
      | (?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])
      | AIza[\w-]{30,}
      | ops_eyJ[\w+/-]{40,}+=*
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
_PRIVATE_KEY = regex(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----\s*+((?:[^-]|-(?!----))*+)")
_DUMMY_TOKEN = regex(r"example|placeholder|dummy|redacted|[_-]your[_-]|x{8}|0{16}", re.IGNORECASE)
_RUN = regex(r"[\w+/-]{16,}={0,2}", re.ASCII)
_SEGMENT = regex(r"[\w+-]{16,}={0,2}", re.ASCII)
_UUID = regex(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_DIGEST_PREFIX = regex(r"(?:sha-?\d{1,3}|md5|blake\w{1,3})[:=-]", re.IGNORECASE)
_BEFORE_DIGEST = regex(_DIGEST_PREFIX.pattern + "$", re.IGNORECASE)
_COMMIT = regex(r"[0-9a-f]{7,40}")
_GIT = regex(r"git[+@:]|\.git\b|github|gitlab|bitbucket|codeberg|huggingface")
_WORD_BEFORE = regex(r"[^\s\"']*")
_CONTEXT = 200
_SHORTEST_RANDOM_SECRET = 20


def token_hits(text: str) -> Iterator[Hit]:
    for match in _TOKEN.finditer(text):
        token = match[0]
        # Short prefixes also begin package names, such as sk-learn-model-server.
        if match["loose"] and token.islower() and max(map(len, re.split("[_-]", token))) < 12:
            continue
        if not _DUMMY_TOKEN.search(token) and not has_placeholder(token):
            yield Hit(*match.span(), "token")
    for match in _PRIVATE_KEY.finditer(text):
        if not _is_dummy_key(body := match[1].rstrip()):
            yield Hit(match.start(1), match.start(1) + len(body), "token")


def _is_dummy_key(body: str) -> bool:
    return len(body) < 16 or "..." in body or "REDACTED" in body or has_placeholder(body[:_CONTEXT])


def random_hits(text: str) -> Iterator[Hit]:
    for run in _RUN.finditer(text):
        start, end = run.span()
        if not any(map(looks_random, [run[0], *_SEGMENT.findall(run[0])])) and not _UUID.search(run[0]):
            continue
        lead = _WORD_BEFORE.match(text[max(start - _CONTEXT, 0) : start][::-1])
        before = lead[0][::-1] if lead else ""
        if _BEFORE_DIGEST.search(before) or _DIGEST_PREFIX.match(run[0]):
            continue
        word = before + run[0][:_CONTEXT]
        in_url = "://" in word
        in_path = not in_url and (is_path(word.rpartition("=")[2] or word) or "\\" in before or before.endswith("}"))
        if "/" in run[0] and not in_url and looks_random(run[0]) and _is_base64(run[0]):
            if not (in_path and run[0].count("/") > 2):
                yield Hit(start, end, "random")
            continue
        for segment in () if in_path else _SEGMENT.finditer(text, start, end):
            if _is_likely(segment[0], in_url) and not (_COMMIT.fullmatch(segment[0]) and _GIT.search(word)):
                yield Hit(*segment.span(), "random")


def _is_base64(run: str) -> bool:
    """Whether a run with slashes is base64, and not a path, which has plain words between them."""
    return not any(len(part) > 3 and part.isalpha() and part[1:].islower() for part in run.split("/")[:2])


def _is_likely(segment: str, in_url: bool) -> bool:
    # On its own a UUID is mostly a tenant or a project; in an address it often stands in for a login.
    is_generated = in_url if _UUID.search(segment) else looks_random(segment)
    return is_generated and len(segment) >= _SHORTEST_RANDOM_SECRET and not is_stand_in(segment)
