"""The parts of a host that may be private. For a tunnel or a webhook, its first label is all the password there is."""

from __future__ import annotations

from collections.abc import Iterator

from mcpconf.base.patterns import regex
from mcpconf.masking import keywords
from mcpconf.syntax.tree import Span

_NAME = regex(r"\[[^\]]*+\]|[^:]*+")
_ADDRESS = regex(r"[\d.]++|\[.*\]")
_LABEL = regex(r"[^.]++")
_REGION = regex(r"(?:[a-z]-)?(?:us|eu|ap|ca|sa|au|uk|de|europe|asia)(?:-[a-z]{4,9})?-?\d?|v\d")
# These can never lead anywhere but to this computer.
_RESERVED = regex(r"(?:^|\.)(?:example(?:\.(?:com|org|net))?|test|invalid|localhost)$")
# Their owners give no customer a name under these.
_MAKERS_OWN = (".mcp.cloudflare.com", ".microsoft.com", ".github.com", ".anthropic.com", ".openai.com")


def private_parts(host_and_port: str) -> Iterator[Span]:
    """A public IP address, or the labels before the domain that are not known to be harmless."""
    host = _NAME.findall(host_and_port)[0].lower()
    if _ADDRESS.fullmatch(host):
        if _is_public(host.strip("[]")):
            yield 0, len(host)
        return
    labels = list(_LABEL.finditer(host))
    doubtful = [label for label in labels[: -_domain_length(host.split("."))] if not _is_harmless(label[0])]
    if doubtful and not _RESERVED.search(host) and not _is_published(host):
        yield doubtful[0].start(), doubtful[-1].end()


def _domain_length(labels: list[str]) -> int:
    """How many labels at the end make the domain, which is public."""
    if labels[-1] in keywords.PRIVATE_DOMAINS:
        return 1
    return 3 if len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in keywords.SECOND_LEVEL_DOMAINS else 2


def _is_harmless(label: str) -> bool:
    words = label.split("-")
    is_placeholder = words[0] == "your" and all(map(str.isalpha, words))
    return is_placeholder or keywords.HOST_LABELS.issuperset(words) or _REGION.fullmatch(label) is not None


def _is_public(address: str) -> bool:
    from ipaddress import ip_address

    try:
        return ip_address(address).is_global
    except ValueError:
        return False


def _is_published(host: str) -> bool:
    from mcpconf.catalogue import entries

    return host.endswith(_MAKERS_OWN) or entries.key_of(f"host:{host}") in entries.listings()
