"""The blocks of a Markdown text, read as leniently as MDX reads them."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING

from mcpconf.base.patterns import regex
from mcpconf.base.positions import Lines

if TYPE_CHECKING:
    from markdown_it.parser_block import RuleFuncBlockType
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_DEEP_FENCE = regex(r"(?<![^\r\n])(?:\t|    )[ \t]*+(?:```[^`\r\n]*+(?!`)|~~~)")


def block_tokens(text: str, lines: Lines) -> list[Token]:
    """Cuts the text into blocks. Without HTML blocks and indented code, a fence is found in any tag at any depth."""
    from markdown_it import MarkdownIt, rules_block

    fences = [lines.position(fence.start())[0] - 1 for fence in _DEEP_FENCE.finditer(text)]

    def ending_at_a_fence(rule: RuleFuncBlockType) -> RuleFuncBlockType:
        """Stops a paragraph at a deeply indented fence, which CommonMark takes for more of it."""

        def bounded(state: StateBlock, first: int, last: int, is_probe: bool) -> bool:
            end, following = state.lineMax, bisect_right(fences, first)
            state.lineMax = min([end, *fences[following : following + 1]])
            found = rule(state, first, min(last, state.lineMax), is_probe)
            state.lineMax = end
            return found

        return bounded

    parser = MarkdownIt("commonmark", {"html": False}).disable(["code", "inline", "reference", "text_join"])
    parser.block.ruler.at("paragraph", ending_at_a_fence(rules_block.paragraph))
    parser.block.ruler.at("lheading", ending_at_a_fence(rules_block.lheading))
    return parser.parse(text)
