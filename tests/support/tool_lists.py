"""Made-up tool lists."""

import json

import mcpconf


def tool(name, description="", hints=None, **parameters):
    """A parameter given as a string is a text with that description; as a list, a choice among its items."""
    schemas = {
        key: {"type": "string", "description": value}
        if isinstance(value, str)
        else {"type": "string", "enum": value}
        if isinstance(value, list)
        else value
        for key, value in parameters.items()
    }
    made = {"name": name, "description": description, "inputSchema": {"type": "object", "properties": schemas}}
    return made if hints is None else {**made, "annotations": hints}


def listed(*tools, **more):
    return json.dumps({"tools": tools, **more}, indent=2)


def reviewed(*tools, **options):
    return mcpconf.review(listed(*tools), **options)


def rules(review):
    return [finding["rule"] for finding in review.findings]


NOTES = (
    tool("list_notes", "List the notes."),
    tool("get_note", "Get one note."),
    tool("create_note", "Create a note."),
    tool("delete_note", "Delete a note."),
    tool("run_script", "Run a script over the notes.", script="The script to run"),
)
