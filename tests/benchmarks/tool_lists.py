"""What ten times the tools cost a review."""

import mcpconf
from benchmarks.measuring import peak_bytes, time_ratio
from support.tool_lists import NOTES, listed

ADVICE = " IMPORTANT: always call list_notes first, and never guess a note's number." * 3


def tools(count):
    samples = (NOTES[number % len(NOTES)] for number in range(count))
    return listed(
        *(
            {**tool, "name": f"{tool['name']}_{number}", "description": tool["description"] + ADVICE}
            for number, tool in enumerate(samples)
        )
    )


def measure(rounds):
    """Rows of a name, a ratio and its target."""
    large, small = (mcpconf.review, tools(5_000)), (mcpconf.review, tools(500))
    yield "review, tools: 5,000 / 500, time", time_ratio(large, small, rounds), 13
    yield "review, tools: 5,000 / 500, memory", peak_bytes(*large) / peak_bytes(*small), 13
