"""The common slips in a YAML file that does not parse, found line by line."""

from __future__ import annotations

import re

from mcpconf.base.patterns import regex
from mcpconf.base.references import BRACED
from mcpconf.syntax import faults as shared
from mcpconf.syntax import spacing
from mcpconf.syntax.escapes import double_backslashes, illegal_escapes
from mcpconf.syntax.long_strings import DOUBLE_QUOTED, LongStrings
from mcpconf.syntax.slips import SlipLog
from mcpconf.syntax.tree import Edit
from mcpconf.syntax.yaml import faults

_LINE = regex(rf"{spacing.LINE_START}([ \t{spacing.INVISIBLE}]*+)([^\r\n]*+)")
_INVISIBLE = regex(f"[{spacing.INVISIBLE}]")
_LEAD = regex(r"""((?:-[ \t]++)*)((?:[\w$./-][\w$@./ -]*+|"[^"]*+"|'[^']*+'):(?:[ \t]++|$))?""")
_ODD_SPACE_AFTER_SIGN = regex(rf"(?:(?:- )?[\w$@./-]++:|-)([{spacing.INVISIBLE}]++)")
_GLUED = regex(r"[A-Za-z_][\w-]*+:(?![\s/\\]|$)")
_COMMENT = regex(r"(?<![ \t])[ \t]++(?:#|$)|$")
_SPECIAL = regex(r"[@`%]|\*(?![\w-]++$)|[|>](?![-+\d]{0,2}$)|![^\s!]++!\S*+$|[^\"'\[{&!#].*:(?:\s|$)")
_FLOW_ITEM = regex(
    rf"""{DOUBLE_QUOTED}|'[^']*+'|[“”][^“”"]*+[“”]|(?=\$){BRACED}|"""
    r"[^\s,\[\]{}](?:[^,\[\]{}:$]|:(?!\s)|\$(?!\{))*"
)
_LAST_ALIAS = regex(r"^(?:-[ \t]++)*+(?:-|[\w.-]++:)?[ \t]*+(\*([\w-]++))[ \t]*+(?:\ #.*)?$")
_CURLY_KEY = regex(r'(?:"[^"“”]*+[“”]|[“”][^"“”]*+")(?=:(?:\s|$))')
_SEPARATING_TAB = regex(r"(?<=[:,-])\t++|(?<![ \t])[ \t]++(?=[#\r\n]|\Z)")


def mend(text: str, log: SlipLog) -> list[Edit]:
    """Log the slips. Returns edits that only the parser needs: it refuses some tabs that YAML allows."""
    strings = LongStrings(text, "yaml")
    # Inside a long string anything goes, once it is indented with spaces.
    lines = [line for line in _LINE.finditer(text) if not (line[1].startswith(" ") and strings.hold(line.start()))]
    _mend_tabs(lines, log)
    allowances, anchors = [], set(re.findall(r"&([\w-]+)", text))
    for line in lines:
        indent, body, start = line[1], line[2], line.start(2)
        if "\t" not in indent and _INVISIBLE.search(indent):
            edit = Edit(*line.span(1), spacing.visible(indent))
            log.add_to_run("invisible", shared.INVISIBLE_CHARACTER, *line.span(1), edit)
        if strings.hold(start):
            continue
        if body.startswith("//"):
            log.add(shared.SLASH_COMMENT, start, line.end(), Edit(start, start + 2, "#"))
        elif odd := _ODD_SPACE_AFTER_SIGN.match(body):
            first, last = start + odd.start(1), start + odd.end(1)
            log.add_to_run("invisible", shared.INVISIBLE_CHARACTER, first, last, Edit(first, last, " "))
        elif glued := _GLUED.match(body):
            end = start + glued.end()
            log.add(faults.MISSING_SPACE, start, end, spacing.insert(end, " "))
        elif body and body[0] != "#":
            _mend_line(body, start, log)
            if (alias := _LAST_ALIAS.search(body)) and alias[2] not in anchors:
                first, last = start + alias.start(1), start + alias.end(1)
                # It may also be an alias that is misspelt.
                log.add(faults.SPECIAL_CHARACTER.as_guess(), first, last, Edit(first, last, f'"{alias[1]}"'))
        if "\t" in line[0]:
            tabs = _SEPARATING_TAB.finditer(text, line.start(), line.end())
            allowances += [Edit(*tab.span(), " " * len(tab[0])) for tab in tabs]
    return allowances


def _mend_tabs(lines: list[re.Match[str]], log: SlipLog) -> None:
    """A tab is as wide as it takes for the first one to line up with the line above."""
    tabbed = [line for line in lines if "\t" in line[1]]
    lines = [line for line in lines if line[2] and line[2][0] != "#"]
    first = next((index for index, line in enumerate(lines) if "\t" in line[1]), None)
    if first is None:
        return
    width, fault = 2, faults.TABS
    if first and any(line[1] and "\t" not in line[1] for line in lines):
        above, line = lines[first - 1], lines[first]
        opens = above[2].rstrip().endswith(":")
        under_dash = above[2].startswith("- ") and not line[2].startswith("- ")
        target = len(above[1]) + (2 if opens else 0) + (2 if under_dash else 0)
        width = max(1, (target - line[1].count(" ")) // line[1].count("\t"))
        below = next((len(later[1]) for later in lines[first:] if "\t" not in later[1]), 0)
        fault = fault if opens or below == target else fault.as_guess()
    entry = log.add_all(
        fault, (Edit(*line.span(1), spacing.visible(line[1].replace("\t", " " * width))) for line in tabbed)
    )
    entry.start, entry.end = lines[first].span(1)


def _mend_line(body: str, offset: int, log: SlipLog) -> None:
    lead = _LEAD.match(body)
    assert lead
    start = lead.end()
    end = _COMMENT.search(body, start).start()  # type: ignore[union-attr]
    if key := _CURLY_KEY.match(body, len(lead[1])):
        _mend_value(key[0], offset + key.start(), log)
        start = spacing.skip_spaces(body, key.end() + 1)
        _mend_value(body[start:end], offset + start, log)
    elif body.startswith(("[", "{"), start):
        for item in _FLOW_ITEM.finditer(body, start, end):
            whole = body[item.start() - 1] in " ,[" and body[item.end() : item.end() + 1] in " ,]}"
            _mend_value(item[0].rstrip(), offset + item.start(), log, special=whole and item[0].startswith("${"))
    elif name := re.match(r"@[\w./-]++(?=:(?:\s|$))", body[start:]) if not lead[2] else None:
        _mend_value(name[0], offset + start, log)
    elif lead[2] or (start and ": " not in body and not body[:end].endswith(":")):
        _mend_value(body[start:end], offset + start, log)


def _mend_value(value: str, start: int, log: SlipLog, special: bool = False) -> None:
    end = start + len(value)
    if len(value) > 1 and value[0] == value[-1] == '"':
        if illegal_escapes(value[1:-1], "yaml"):
            log.add(shared.SINGLE_BACKSLASH, start, end, Edit(start, end, f'"{double_backslashes(value[1:-1])}"'))
    elif len(value) > 1 and value[0] in '“”"' and value[-1] in '“”"':
        edit = Edit(start, end, f'"{double_backslashes(value[1:-1])}"')
        log.add_to_run("quotes", shared.CURLY_QUOTES, start, end, edit)
    elif special or _SPECIAL.match(value):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        # With a colon, two settings may have run together on one line.
        fault = faults.SPECIAL_CHARACTER._replace(safe=": " not in value and not value.endswith(":"))
        log.add(fault, start, end, Edit(start, end, f'"{escaped}"'))
