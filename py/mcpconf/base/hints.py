"""What the name of a field, flag or parameter says about its value."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache

from mcpconf.base.patterns import regex


class Hint(StrEnum):
    PLAIN = "nothing is known"
    SECRET = "a credential"
    DOUBTFUL = "sometimes a credential"
    SETTINGS = "variables or headers"
    VARIABLE_NAMES = "the names of variables, not their values"
    IDENTIFIER = "a hash or an id, which looks random without being secret"
    SERVERS = "a table whose keys the user chose, so they mean nothing"
    SHELL = "a command line"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PASSWORD = regex(r"(?:password|passwd|passphrase|passcode)s?$|^(?:pass|pwd|pw|pin|psw|pswd|dbpass|mdp)$")
_CREDENTIAL = regex(
    r"(?:token|secrets?|credentials?|(?:api|access|secret|private|auth|app|license|master)keys?)$"
    r"|^(?:authorization|bearer|cookies?|pat|jwt|creds|psk|mnemonic|otp|totp|sessionid)$"
)
_DOUBTFUL = _set("key keys auth sig signature session sid salt seed dsn webhook hmac sas nonce")
# Words that follow the noun without changing what it is, as in TOKEN_PROD.
_QUALIFIERS = _set(
    "value val string str base b hex json raw text plain data prod production dev staging test live local "
    "old new backup primary secondary ro rw v read write admin"
)
_SWITCHES = _set("no use enable disable require skip is has allow show hide ask prompt with without max min num")
_HARMLESS_KEYS = _set(
    "public pub publishable primary foreign sort partition cache hot project space object row index group map "
    "idempotency routing issue press lookup unique shortcut modifier translation"
)
_HARMLESS_TOKENS = _set("page next eos bos pad stop design continuation")
_IDENTIFIERS = _set(
    "id ids uuid guid hash sha digest checksum commit rev revision ref version integrity fingerprint thumbprint "
    "etag tenant address model image s"
)
_SETTINGS = _set("env envs environment environments environ header headers")
_VARIABLES = _set("var vars variable variables key keys name names")
_SERVERS = _set("servers mcp extensions projects providers provider")
_SHORT_FLAGS = {
    **dict.fromkeys(("-e", "-H"), Hint.SETTINGS),
    **dict.fromkeys(("-p", "-P", "-k", "-t", "-a", "-pw"), Hint.DOUBTFUL),
    **dict.fromkeys(("-c", "-lc", "-ic", "/c", "/C", "/k"), Hint.SHELL),
}
_LONGEST_NAME = 128


def _words(name: str) -> list[str]:
    words = [word.lower() for word in _WORD.findall(name[-_LONGEST_NAME:])]
    while len(words) > 1 and words[-1] in _QUALIFIERS:
        words.pop()
    return words


@lru_cache(maxsize=4096)
def hint_of(name: str) -> Hint:
    """The last word decides: TOKEN_FILE is a file, and FILE_TOKEN a token."""
    if name in _SHORT_FLAGS:
        return _SHORT_FLAGS[name]
    words = _words(name)
    if not words:
        return Hint.PLAIN
    last = words[-1]
    if (last in _VARIABLES and "env" in words[-2:]) or words == ["env", "http", "headers"]:
        return Hint.VARIABLE_NAMES
    if last == "env" and len(words) > 1 and _credential_hint(words[:-1]) is Hint.SECRET:
        return Hint.VARIABLE_NAMES
    if last == "header" and len(words) > 1 and _credential_hint(words[:-1]) is not Hint.PLAIN:
        return Hint.DOUBTFUL
    if last in _SETTINGS or words[-2:] == ["environment", "variables"] or words == ["build", "arg"]:
        return Hint.SETTINGS
    if last in _SERVERS:
        return Hint.SERVERS
    if last in ("command", "cmd", "script", "helper", "args"):
        return Hint.SHELL
    return Hint.IDENTIFIER if last in _IDENTIFIERS and words[-2:] != ["session", "id"] else _credential_hint(words)


def _credential_hint(words: list[str]) -> Hint:
    last, before = words[-1], words[-2] if len(words) > 1 else ""
    if before and words[0] in _SWITCHES:
        return Hint.PLAIN
    if last in ("key", "keys") and before:
        if before in _HARMLESS_KEYS:
            return Hint.PLAIN
        return Hint.SECRET if last == "key" or _CREDENTIAL.search(before + last) else Hint.DOUBTFUL
    if last == "token" and before in _HARMLESS_TOKENS:
        return Hint.PLAIN
    if words == ["pwd"]:  # Also the working folder.
        return Hint.DOUBTFUL
    if _PASSWORD.search(last) or _CREDENTIAL.search(last) or (last == "auth" and before in ("basic", "x", "http")):
        return Hint.SECRET
    if (
        last in _DOUBTFUL
        or words in (["tokens"], ["session", "id"])
        or (last == "tokens" and before in ("api", "access"))
    ):
        return Hint.DOUBTFUL
    # As in PASSWORD_FOR_ALICE; but TOKEN_FILE and its like are too common to mask.
    return Hint.DOUBTFUL if "for" in words and any(map(_PASSWORD.search, words)) else Hint.PLAIN


def is_secret_name(name: str) -> bool:
    """Whether a field, variable, header or flag of this name holds a credential."""
    return hint_of(name) is Hint.SECRET


def is_password_name(name: str) -> bool:
    """People choose passwords, so a short word or number can be one. Keys and tokens are issued, and long."""
    return any(_PASSWORD.search(word) or word == "secret" for word in _words(name)[-1:])


def _is_collection_name(name: str) -> bool:
    """Whether every member of an object of this name is a credential."""
    return hint_of(name) in (Hint.SECRET, Hint.DOUBTFUL) and name.lower().endswith(("s", "password", "token", "key"))


@lru_cache(maxsize=4096)
def hint_inside(name: str, within: Hint) -> Hint:
    """The hint of the table `name`, which itself stands in a table of the hint `within`."""
    if within is Hint.SERVERS:
        return Hint.SERVERS if name == "servers" else Hint.PLAIN
    hint = hint_of(name)
    if within is Hint.SETTINGS or _is_collection_name(name):
        return Hint.SETTINGS
    return hint if hint in (Hint.SETTINGS, Hint.VARIABLE_NAMES, Hint.SERVERS) else Hint.PLAIN
