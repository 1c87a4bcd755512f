"""What a text that is no config gives."""

import mcpconf
from mcpconf.clients import get_client
from mcpconf.inputs import read_input


def servers(text, **options):
    """By name. None where no server can be made out."""
    reading = read_input(text, **options)
    found = reading.document.root.at(get_client(reading.client).files[0].roots[0])
    data = found and found.data()
    return {entry["name"]: entry for entry in data} if isinstance(data, list) else data


def meant(text, **options):
    [entry] = servers(text, as_meant=True, **options).values()
    return entry


def flaws(text):
    """The kind of each, whether it is an error, and the text that it marks."""
    return [(flaw.rule, bool(flaw.damage), text[flaw.start : flaw.end]) for flaw in read_input(text).flaws]


def fixed(text):
    return mcpconf.fix(text, unsafe=True).text
