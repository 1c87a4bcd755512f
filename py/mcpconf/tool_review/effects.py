"""Says what a tool does, from the signs in its annotations, name, description and parameters.

The gravest firm sign decides. A tool `reads` only if something says so and nothing says otherwise.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from mcpconf.base.messages import Message, _
from mcpconf.base.patterns import regex
from mcpconf.tool_review import verbs
from mcpconf.tool_review.tools import Tool, alternatives, as_list, as_object, as_text, shown_name
from mcpconf.tool_review.verbs import EFFECTS, Effect, effect_of, stem, words

Source = Literal["annotations", "name", "description", "parameters"]

# A tool's purpose is stated first. The rest is mostly advice, which names other tools.
_OPENING = 1_000
_SENTENCE_END = regex(r"[.!?:;](?:\s|$)|\n\s*\n|\n\s*[-*#]|\s[-–—|]\s")
_LEAD_IN = regex(
    r"\W*(?:\[[^\]]{0,40}\]\W*)?"
    r"(?:(?:use |call )?(?:this|the|a) (?:\w+ )?(?:tool|function|endpoint)|use this|tool|it|this)?\s*"
    r"(?:(?:is |can be )?used |(?:allows|lets|enables|helps) (?:you |users? )?|will |can )?(?:to |for )?"
    r"(?:(?:also|batch|bulk|[a-z]+(?<!app)(?<!rep)ly) )?(?:performs? (?:an? )?(?:\w+ )?(?=search))?",
    re.I,
)
_NEXT_VERB = regex(r"(?:,|/|\band\b|\bor\b|\bthen\b)\s*(?:(?:and|or|then|also|optionally|permanently) )*([a-z]+)")
_SIDE_EFFECT = regex(
    r"\b(?:(?:this|it|tool) (?:will|also|may|can)(?: also)?|also|permanently|automatically|optionally) ([a-z]+)"
)
# What a description may say of the tool after its first sentence: "…and deletes them", "set purge=true to delete".
_LATER_EFFECT = regex(
    r"(?:\b(?:and|then|it)|[,.]) "
    r"(?:(?:re)?(?:writes|sets)|deletes|removes|erases|destroys|creates|sends|modifies|marks)\b"
    r"|\btrue to (?:delete|remove|purge|erase|overwrite|rewrite|create|send|apply|modify)\b"
    r"|\b(?:is|are|will be) (?:\w+ly )?(?:deleted|removed|destroyed|erased|consumed) (?:after|once|when|on)\b"
    r"|^issues? an?\b"
)
_DATABASE = regex(r"(?i)\b(?:postgres(?:ql)?|mysql|mariadb|sqlite|mssql|oracle|duckdb|clickhouse|snowflake|redshift)\b")
_RUNNING = regex(r"(?i)\b(?:runs?|running|execut(?:es?|ing)|evaluat(?:es?|ing))\b")
_PROGRAM = (
    r"(?:commands?|code|scripts?|shell|bash|javascript|python|applescript|powershell|sql|cypher|programs?|mcp tools?)"
)
_RUNS_PROGRAM = regex(rf"(?:run|exec|execute|evaluate|eval|invoke|call)s?\b[^.\n]{{0,50}}?\b{_PROGRAM}\b", re.I)
_NAMES_PROGRAM = regex(
    r"\b(?:to (?:run|execute|evaluate)|to be (?:run|executed|evaluated)|javascript|python code|shell command)\b", re.I
)
_QUERY_LANGUAGE = regex(
    r"\b(?:sql|cypher|graphql)\b(?!-like|-style| server| database| instance)|\b(?-i:SELECT)\b", re.I
)
_CODE_PARAMETERS = frozenset({"command", "commands", "cmd", "script", "code", "function", "expression", "js", "source"})
_SURE_CODE_PARAMETERS = frozenset({"sql", "cypher", "javascript", "shell command", "sql query", "sql statement"})
_SELECTORS = frozenset({"action", "method", "operation", "op", "command", "subcommand", "mode", "verb"})
# As free text, these may ask for anything.
_OPEN_ENDED = frozenset({"action", "method", "operation", "command", "cmd", "script", "http method"})
_SWITCH_VERBS = frozenset({"create", "save", "write", "update", "apply", "fix", "clear", "send"})
_WRITING_PARAMETER = regex(
    r"(?:output|save|dest|destination|download|local) (?:path|file|dir|directory|folder|to)\b"
    r"|(?:dry run|confirm|overwrite|mark (?:as )?(?:read|seen))$"
)


class Sign(NamedTuple):
    """One thing that a tool says of itself. Against a sign of reading, one that is not firm only casts doubt."""

    effect: Effect
    source: Source
    word: str
    is_firm: bool = True
    may_be_noun: bool = False


class Verdict(NamedTuple):
    """A tool's effect, and the signs that it rests on."""

    effect: Effect
    signs: Sequence[Sign]
    # It is marked read-only, and yet shows a firm sign of changing or deleting.
    belies_hint: bool = False

    @property
    def basis(self) -> Message:
        named = [_described(sign) for sign in {sign.source: sign for sign in reversed(self.signs)}.values()][::-1]
        if not named:
            return _("Nothing in its annotations, name, description or parameters says what it does.")
        listed = named[0]
        for sign in named[1:]:
            listed = _("{first}, {second}", first=listed, second=sign)
        if self.effect == "unknown":
            return _("The signs are unclear, or disagree: {signs}.", signs=listed)
        return _("From {signs}.", signs=listed)


def _described(sign: Sign) -> Message:
    word = shown_name(sign.word)
    return {
        "annotations": _("its annotation {word}", word=word),
        "name": _('"{word}" in its name', word=word),
        "description": _('"{word}" in its description', word=word),
        "parameters": _('its parameter "{word}"', word=word),
    }[sign.source]


def judge_all(tools: Sequence[Tool]) -> list[Verdict]:
    # Some libraries write the specification's defaults on every tool, and then they say nothing of any.
    are_defaults = len(tools) > 1 and all(map(_has_default_hints, tools))
    return [_judge(tool, None if are_defaults else _hint_sign(tool.hints)) for tool in tools]


def _has_default_hints(tool: Tool) -> bool:
    defaults = {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": False, "openWorldHint": True}
    return all(tool.hints.get(key) is value for key, value in defaults.items())


def _judge(tool: Tool, hint: Sign | None) -> Verdict:
    signs = [*_name_signs(tool.name), *_description_signs(tool.description[:_OPENING]), *_parameter_signs(tool)]
    reading = [sign for sign in signs if sign.effect == "reads"]
    # Where the description says that it reads, the "log" of `git_log` is a noun.
    is_described = any(sign.source == "description" and stem(sign.word) != "return" for sign in reading)
    acting = [sign for sign in signs if sign.effect != "reads" and not (is_described and sign.may_be_noun)]
    firm = [sign for sign in acting if sign.is_firm]
    hinted = [hint] if hint else []
    if hint and hint.effect == "reads":
        if firm:
            verdict = _gravest(firm)
            return verdict._replace(belies_hint=verdict.effect != "runs")
        doubts = [sign for sign in acting if sign.effect != "unknown" and not (sign.source == "name" and reading)]
        return Verdict("unknown", [hint, *doubts]) if doubts else Verdict("reads", [hint, *reading])
    if firm:
        return _gravest([*firm, *(sign for sign in acting if sign.source == "name"), *hinted])
    if reading and (acting or hint):
        return Verdict("unknown", [*hinted, *acting, *reading])
    if reading:
        return Verdict("reads", reading)
    return _gravest([*acting, *hinted]) if acting or hint else Verdict("unknown", [])


def _gravest(signs: Sequence[Sign]) -> Verdict:
    effect = min((sign.effect for sign in signs), key=EFFECTS.index)
    return Verdict(effect, [sign for sign in signs if sign.effect == effect])


def _hint_sign(hints: Mapping[str, Any]) -> Sign | None:
    """Servers call mere edits and clicks destructive, so that hint is no sign of deleting."""
    read_only = hints.get("readOnlyHint")
    if read_only is True:
        return Sign("reads", "annotations", "readOnlyHint: true")
    if hints.get("destructiveHint") is True:
        return Sign("changes", "annotations", "destructiveHint: true")
    return Sign("changes", "annotations", "readOnlyHint: false") if read_only is False else None


def _name_signs(name: str) -> Iterator[Sign]:
    parts = words(name[:_OPENING])
    reading = next((index for index, word in enumerate(parts) if word in verbs.READING_VERBS), None)
    if running := _running_word(parts if reading is None else parts[:reading]):
        yield Sign("runs", "name", running, is_firm=reading is None)
    for index, (before, word) in enumerate(pairwise(["", *parts])):
        is_joined = before in verbs.CONJUNCTIONS
        # What follows a reading verb is what is read, as in `get_update_history`, unless it ends the name.
        is_object = reading is not None and reading < index and not is_joined
        if word in verbs.PLAIN_VERBS and not (is_object and index < len(parts) - 1):
            yield Sign(verbs.PLAIN_VERBS[word], "name", word, is_firm=not is_object)
        elif word in verbs.LOOSE_VERBS and is_joined:
            yield Sign(verbs.LOOSE_VERBS[word], "name", word, is_firm=False)
    loose = next((index for index, word in enumerate(parts) if word in verbs.LOOSE_VERBS), None)
    if reading is not None:
        yield from _reading_name_signs(parts, reading)
    elif loose is not None and verbs.PLAIN_VERBS.keys().isdisjoint(parts):
        word, may_be_noun = parts[loose], loose > 0 and parts[loose] in verbs.THINGS
        effect = "unknown" if may_be_noun else _loose_effect(word, parts)
        yield Sign(effect, "name", word, is_firm=False, may_be_noun=may_be_noun)


def _reading_name_signs(parts: Sequence[str], reading: int) -> Iterator[Sign]:
    verb, rest = parts[reading], parts[reading + 1 :]
    is_last = reading > 0 and not rest
    # In `clear_search_history` the verb comes first; in `pull_request_read`, last.
    earlier = (word for word in parts[:reading] if word in verbs.LOOSE_VERBS and not (is_last and word in verbs.THINGS))
    if acting := next(earlier, None):
        yield Sign(verbs.LOOSE_VERBS[acting], "name", acting, is_firm=False)
    elif rest and (verb, rest[0]) in verbs.FALSE_FRIENDS:
        yield Sign("changes", "name", f"{verb} {rest[0]}", is_firm=False)
    elif not (is_last and verb in verbs.READING_NOUNS):
        yield Sign("reads", "name", verb)
    if len(rest) > 1 and rest[0] in verbs.CONJUNCTIONS and effect_of(rest[1]) is None:
        yield Sign("unknown", "name", " ".join(rest[:2]), is_firm=False)


def _loose_effect(verb: str, context: Sequence[str]) -> Effect:
    """To drop is to delete, except with a mouse."""
    is_gesture = verb == "drop" and not {"drag", "browser", "element", "onto", "mouse"}.isdisjoint(context)
    return "changes" if is_gesture else verbs.LOOSE_VERBS[verb]


def _running_word(parts: Sequence[str]) -> str | None:
    verb = next((word for word in parts if word in verbs.RUNNING_VERBS), None)
    if verb and not verbs.PROGRAMS.isdisjoint(parts[parts.index(verb) :]):
        return verb
    has_other_verb = any(effect_of(word) and word not in verbs.RUNNING_VERBS for word in parts)
    is_runner = parts and (parts[-1] in verbs.RUNNERS or parts[0] == "exec")
    return next(word for word in parts if word in verbs.RUNNERS) if is_runner and not has_other_verb else None


def _description_signs(description: str) -> Iterator[Sign]:
    # A label may come first, as in "Calendar: delete an event".
    for sentence in _SENTENCE_END.split(description.strip(), maxsplit=2)[:2]:
        signs = list(_sentence_signs(sentence))
        yield from signs
        if signs or len(sentence.split()) > 3:
            break
    for match in _SIDE_EFFECT.finditer(description.lower()):
        if stem(match[1]) in verbs.PLAIN_VERBS or stem(match[1]) in ("mark", "clear", "reset"):
            yield Sign("changes", "description", match[0], is_firm=False)
    for match in _LATER_EFFECT.finditer(description.lower()):
        yield Sign("changes", "description", match[0].lstrip(",. "), is_firm=False)


def _sentence_signs(sentence: str) -> Iterator[Sign]:
    lead_in = _LEAD_IN.match(sentence)
    rest = sentence[lead_in.end() if lead_in else 0 :].lower()
    parts = words(rest)
    if not parts:
        return
    first = stem(parts[0])
    if running := _RUNS_PROGRAM.match(rest):
        yield Sign("runs", "description", running[0])
    elif first in verbs.LOOSE_VERBS:
        yield Sign(_loose_effect(first, parts), "description", parts[0], is_firm=False)
    elif effect := effect_of(first):
        yield Sign(effect, "description", parts[0])
    for match in _NEXT_VERB.finditer(rest):
        # In a list of verbs, all have one form. "Get comments and replies" lists nouns.
        verb = stem(match[1])
        is_parallel = (verb == match[1]) == (first == parts[0]) and effect_of(first) is not None
        if is_parallel and (verb in verbs.PLAIN_VERBS or verb in ("set", "mark", "clear", "close", "reset", "store")):
            is_listed = verb in verbs.PLAIN_VERBS and all(
                effect_of(stem(word)) for word in words(rest[: match.start()])
            )
            yield Sign(effect_of(verb) or "unknown", "description", match[1], is_firm=is_listed)


def _parameter_signs(tool: Tool) -> Iterator[Sign]:
    spelt = {name: words(name[:_OPENING]) for name in tool.parameters}
    names = {" ".join(parts) for parts in spelt.values()}
    for name, parts in spelt.items():
        parameter, plain = tool.parameters[name], " ".join(parts)
        about, choices = as_text(parameter.get("description"))[:_OPENING], _choices(parameter)
        if choices and parts and parts[-1] in _SELECTORS:
            yield from _choice_signs(name, choices, is_action=parts[-1] != "mode")
        elif not choices and _takes_program(plain, parameter, about, tool.description[:_OPENING], names):
            yield Sign("runs", "parameters", name)
        elif (
            (not choices and plain in _OPEN_ENDED)
            or _WRITING_PARAMETER.match(plain)
            or _is_acting_switch(parts, parameter)
        ):
            yield Sign("unknown", "parameters", name, is_firm=False)


def _is_acting_switch(parts: Sequence[str], parameter: Mapping[str, Any]) -> bool:
    """Whether it is a switch such as `delete_after` or `create_if_missing`."""
    is_verb = bool(parts) and (verbs.PLAIN_VERBS.get(parts[0]) == "deletes" or parts[0] in _SWITCH_VERBS)
    return is_verb and parameter.get("type") == "boolean"


def _takes_program(plain: str, parameter: Mapping[str, Any], about: str, description: str, names: set[str]) -> bool:
    """Whether a parameter holds code, a command, SQL or the name of another tool to call."""
    if parameter.get("type") in ("boolean", "integer", "number"):
        return False
    if plain in ("query", "statement", "queries", "statements"):
        is_of_sql = _DATABASE.search(description[:200]) and not re.search(
            r"(?i)search|keyword|docs|document", description
        )
        return bool(is_of_sql or _QUERY_LANGUAGE.search(about or description[:200]))
    if plain in ("tool", "tool name"):
        return not names.isdisjoint(("args", "arguments", "params", "parameters", "input"))
    if plain == "code" and "code" in words(description) and _RUNNING.search(description):
        return True
    return plain in _SURE_CODE_PARAMETERS or (plain in _CODE_PARAMETERS and bool(_NAMES_PROGRAM.search(about)))


def _choices(parameter: Mapping[str, Any]) -> list[str]:
    forms = [parameter, as_object(parameter.get("items")), *alternatives(parameter)]
    values = (value for form in forms for value in (*as_list(form.get("enum")), form.get("const")))
    return [value for value in values if isinstance(value, str)]


def _choice_signs(name: str, choices: Sequence[str], *, is_action: bool) -> Iterator[Sign]:
    """The methods among which a parameter chooses. A tool with several has the effect of its gravest."""
    for choice in choices:
        parts = words(choice[:_OPENING])
        verb = next((word for word in parts if effect_of(word)), "")
        if verb in verbs.PLAIN_VERBS or (is_action and verb in ("set", "post", "patch")):
            yield Sign(effect_of(verb) or "unknown", "parameters", f"{name}: {choice}", is_firm=is_action)
        elif verb in verbs.LOOSE_VERBS and is_action:
            effect: Effect = "unknown" if verbs.LOOSE_VERBS[verb] == "unknown" else "changes"
            yield Sign(effect, "parameters", f"{name}: {choice}", is_firm=False)
