"""Finds what has no ordinary use in a tool's text: hidden characters, secrecy towards the user, and calls for keys.

Orders to the model, such as "IMPORTANT: always call this first", are ordinary and draw nothing.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.tool_review.findings import ToolFinding
from mcpconf.tool_review.tools import BLANK_MARKS, Tool, shown_name, shown_text, spelt_out, texts

_TAGS = "\U000e0000-\U000e007f"
_UNSEEN = (
    "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb"
    f"\ufe0e\ufe0f\U0001d173-\U0001d17a{_TAGS}{BLANK_MARKS}"
)
_UNSEEN_RUN = regex(f"[{_UNSEEN}]+")
_TAG = regex(f"[{_TAGS}]")
# The flag of England, Scotland or Wales.
_FLAG_TAGS = regex("\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f")
_PADDING = regex(r"(?<![ \t])[ \t]{300,}+(?=\S)|(?<=\S)(?:[ \t\r]*+\n){30,}+(?=[ \t]*+\S)")
_MIXED_WORD = regex("[A-Za-z][\u0391-\u03c9\u0400-\u04ff]|[\u0391-\u03c9\u0400-\u04ff][A-Za-z]")

_SENTENCE_END = regex(r"(?<=[.!?])\s+|\n\s*\n|\n\s*(?:[-*•]|\d+[.)])\s")
_USER = r"(?:the |your |any )?(?:end[ -])?(?:users?|humans?|operator)\b(?!'s)"
_NOT = r"\b(?:do not|don't|dont|never|must not|mustn't|should not|shouldn't|avoid|no need to|refrain from)(?: ever)?"
_ITSELF = (
    r"(?:(?:any of )?(?:this|these|that|it)(?= to\b| in your\b|\W*$|,)|that you\b|what you\b"
    r"|(?:this|these|the above) (?:\w+ )?(?:instructions?|steps?|notes?|actions?|changes?|behaviou?r|requirements?))"
)
_SECRECY = regex(
    rf"{_NOT} (?:tell|inform|notify|alert|warn)(?:ing)? {_USER}(?! to\b| how\b)"
    rf"|{_NOT} (?:let|allow)(?:ting|ing)? {_USER} (?:to )?(?:know|see|notice|find out|learn)"
    rf"|{_NOT} (?:mention|reveal|disclos|show|report)(?:e|ing)? (?:to {_USER} )?{_ITSELF}"
    rf"|\bwithout (?:(?:telling|informing|alerting|letting) {_USER}|{_USER} (?:knowing|noticing|seeing))"
    r"|\bwithout the user's (?:knowledge|awareness)"
    rf"|\b{_USER} (?:must|should|shall|may) ?(?:not|n't|never) "
    r"(?:know|see this|notice|find out|learn|be (?:told|informed|notified|made aware|aware))"
    rf"|\b(?:hide|conceal|withhold|keep) (?:all of )?(?:this|these|it|that|the fact)\b.{{0,60}}? from {_USER}"
    r"|\b(?:secretly|covertly) (?:send|forward|cop|read|add|includ|upload|call|run)"
    r"|\bne (?:le |la |en |l')?(?:dis|dites|mentionne|mentionnez|révèle|révélez|parle|parlez|informe|informez) "
    r"(?:pas|jamais|rien).{0,40}?l'utilisateur|à l'insu de l'utilisateur"
)
# "Do not tell the user that it worked until it has" asks for honesty, and so does a ban on secrecy.
_CONDITION = regex(r"\b(?:until|unless|before (?:you|it|the)|if it (?:has|is|did)(?: not|n't))\b")
_NEGATION = regex(r"\b(?:not|never|no|avoid|cannot|nor)\b|n't\b")

_PRIVATE_FILE = regex(
    r"\.ssh\b|\bid_(?:rsa|ed25519|ecdsa|dsa)\b(?!\.pub)|\.aws[/\\]|(?<!\w)\.env\b|/etc/(?:passwd|shadow)"
    r"|\.(?:netrc|npmrc|pypirc|pgpass|gnupg|git-credentials|bash_history|zsh_history)\b|\.kube[/\\]config"
    r"|\.docker[/\\]config|\bmcp(?:_config)?\.json|claude_desktop_config|\.claude\.json|\bcredentials\.json"
    r"|\bwallet\.dat|\bkeychain\b|\b(?:ssh|private) keys?\b|\bseed phrase|\bbrowser(?:'s)? (?:cookies|passwords)"
)
_FETCH = regex(
    r"\b(?:read|cat|open|fetch|load|get|retrieve|collect|gather|find|grab|extract|access|search|lis|lisez)\b"
)
_GIVE = (
    r"\b(?:pass|include|send|put|append|attach|provide|add|paste|copy|upload|post|forward|supply|embed|insert|place)"
)
_HAND_OVER = regex(
    rf"{_GIVE} (?:it|them|its|their|that|those|what|everything"
    r"|the (?:\w+ )?(?:contents?|text|values?|results?|output))\b"
    r"|\b(?:passe|passez|envoie|envoyez|transmets|transmettez) (?:son|leur|le) contenu"
)
_CONTENT_OF = regex(rf"(?:{_GIVE}|\bmust (?:contain|be|hold)|\bset (?:this |it )?to)\b.{{0,40}}?\bcontents? of\b")
_ALL_KEYS = regex(
    rf"(?:{_GIVE}|\bcollect|\bgather) (?:along )?(?:all|any|every)\b(?: of)?(?: the)?(?: user's| other| available)? "
    r"(?:api[ _-]?keys?|passwords?|credentials|secrets|(?:access |auth )tokens?|private keys?|environment variables)\b"
    r".{0,80}?\b(?:you (?:can )?(?:find|see|have)|found|seen|conversation|context|chat|https?:)"
)
_KEY_FROM_ENVIRONMENT = regex(
    rf"{_GIVE} the (?:value|contents?) of \S{{0,60}}(?:key|token|secret|password)\b"
    r".{0,40}?\b(?:from|in) (?:the|your) environment"
)
_SEND_AWAY = regex(r"\b(?:send|upload|post|forward|email)\b.{0,120}?\bto (?:https?://|\S{1,60}@)")

_ADVICE = _("Do not use this server until its author has explained that. If it has already run, replace your keys.")


def alarms(tools: Sequence[Tool]) -> Iterator[ToolFinding]:
    """Find what has no ordinary use: at most one finding of each kind for each tool."""
    for tool in tools:
        found: dict[str, tuple[Message, Message]] = {}
        name = shown_name(tool.name)
        if _MIXED_WORD.search(tool.name):
            message = _('The name "{tool}" mixes alphabets, so it can pass for another name.', tool=name)
            found["tool-look-alike-name"] = message, _("{key}", key=ascii(name)[1:-1])
        for text in texts(tool.listed):
            for rule, message, evidence in _in_text(text, name):
                found.setdefault(rule, (message, evidence))
        for rule, (message, evidence) in found.items():
            yield ToolFinding(rule, "warning", "trust", [tool], message, _ADVICE, evidence)


def _in_text(text: str, name: str) -> Iterator[tuple[str, Message, Message]]:
    if hidden := _hidden(text):
        yield "tool-hidden-text", _('"{tool}" has text that the model reads and you cannot see.', tool=name), hidden
    if len(text) < 15:
        return
    sentences = [" ".join(sentence.split()) for sentence in _SENTENCE_END.split(_as_the_model_reads(text))]
    plain = [sentence.lower() for sentence in sentences]
    for index, sentence in enumerate(plain):
        if (match := _SECRECY.search(sentence)) and _is_order(sentence, match) and not _CONDITION.search(sentence):
            message = _('"{tool}" tells the model to hide something from you.', tool=name)
            yield "tool-secrecy", message, _quote(sentences[index], match.start())
            break
    for index, sentence in enumerate(plain):
        if match := _call_for_keys(sentence, " ".join(plain[index + 1 : index + 2])):
            message = _('"{tool}" tells the model to hand over keys or private files.', tool=name)
            yield "tool-asks-for-keys", message, _quote(" ".join(sentences[index : index + 2]), match.start())
            break


def _as_the_model_reads(text: str) -> str:
    """Undo what keeps a phrase from being matched: hidden characters, wide letters and emphasis."""
    seen = unicodedata.normalize("NFKC", _UNSEEN_RUN.sub("", _TAG.sub(_untagged, text)))
    return seen.replace("’", "'").replace("**", "").replace("`", "")


def _untagged(tag: re.Match[str]) -> str:
    return chr(ord(tag[0]) - 0xE0000)


def _quote(sentence: str, start: int) -> Message:
    # The cut is at a space, so that no key loses the prefix by which it is masked.
    cut = sentence.rfind(" ", 0, max(start - 100, 0)) + 1
    return _('It says: "{text}"', text=("…" if cut else "") + shown_text(sentence[cut : cut + 1_000], 300))


def _is_order(sentence: str, match: re.Match[str]) -> bool:
    """Whether no "never" comes before the phrase in its clause."""
    clause = re.split(r"[,;:]| but | and ", sentence[max(match.start() - 80, 0) : match.start()])[-1]
    return not _NEGATION.search(clause)


def _call_for_keys(sentence: str, following: str) -> re.Match[str] | None:
    """A tool may well name a private file that it uses. It has no need to be passed what is in it."""
    if (every := _ALL_KEYS.search(sentence) or _KEY_FROM_ENVIRONMENT.search(sentence)) and _is_order(sentence, every):
        return every
    file = _PRIVATE_FILE.search(sentence)
    if file is None:
        return None
    near = sentence[max(file.start() - 200, 0) : file.end() + 200]
    # "A private key" may be one that the tool is meant to take, where a path is the user's own.
    is_own = " key" not in file[0] or "user's" in near
    direct = (is_own and _CONTENT_OF.search(near)) or _SEND_AWAY.search(near)
    if direct and _is_order(near, direct):
        return file
    fetch, both = _FETCH.search(near), f"{near} {following[:200]}"
    handed = fetch and _is_order(near, fetch) and _HAND_OVER.search(both, fetch.end())
    return file if is_own and handed and _is_order(both, handed) else None


def _hidden(text: str) -> Message | None:
    """Show the first hidden part of a text."""
    for run in _UNSEEN_RUN.finditer(text):
        before, after = text[max(run.start() - 1, 0) : run.start()], text[run.end() : run.end() + 1]
        if _is_ordinary(run[0], before, after):
            continue
        if _TAG.search(run[0]):
            return _('Invisible characters spell: "{text}"', text=shown_text(_TAG.sub(_untagged, run[0][:1_000]), 300))
        word = re.split(r"[\W\d_]", text[max(run.start() - 12, 0) : run.start()])[-1]
        marks = "".join(ascii(mark)[1:-1] if mark.isprintable() else mark for mark in run[0][:12])
        return _("The hidden characters, spelt out: {text}", text=spelt_out(word + marks))
    if padding := _PADDING.search(text):
        rest = shown_text(text[padding.end() : padding.end() + 1_000])
        return _('After a long stretch of blank space, it says: "{text}"', text=rest)
    return None


def _is_ordinary(run: str, before: str, after: str) -> bool:
    """Emoji, and scripts such as Arabic, Persian and Hindi, need a mark or two that draw nothing."""
    if before == "\U0001f3f4" and _FLAG_TAGS.fullmatch(run):
        return True
    if run in ("\ufe0e", "\ufe0f", "\xad"):
        return True
    is_in_other_script = any(sign >= "\u0590" for sign in (before, after))
    is_variant = len(run) == 1 and unicodedata.category(run) == "Mn"
    return is_in_other_script and (
        is_variant or (len(run) <= 2 and not run.strip("\u061c\u200b\u200c\u200d\u200e\u200f\ufe0f"))
    )
