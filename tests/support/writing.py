"""Writes data as JSON, TOML or YAML, picking at random among the ways that each allows."""

import json
import re


def _quoted(text, generator):
    """Between double quotes, which the three formats escape alike."""
    literal = json.dumps(text, ensure_ascii=generator.random() < 0.5)
    if generator.random() < 0.1:
        return re.sub(r"\\u....|\\.|([kq])", lambda m: f"\\u{ord(m[1]):04x}" if m[1] else m[0], literal)
    return literal


def _with_comments(text, generator, comments, forms):
    lines = text.split("\n")
    for comment in comments:
        # Where no string can be open.
        places = [index for index, line in enumerate(lines) if re.match(r"""\s*(?:"?(?:command|type)\b|[\[{])""", line)]
        lines.insert(generator.choice(places or [0]), generator.choice(forms).format(comment))
    return "\n".join(lines) + "\n"


def _json(value, generator, indent):
    if not isinstance(value, dict | list):
        return _quoted(value, generator) if isinstance(value, str) else json.dumps(value)
    inner = None if indent is None or generator.random() < 0.2 else indent + "  "
    if isinstance(value, list):
        brackets, parts = "[]", [_json(item, generator, inner) for item in value]
    else:
        brackets, parts = "{}", [f"{json.dumps(key)}: {_json(item, generator, inner)}" for key, item in value.items()]
        if generator.random() < 0.05:  # A duplicate key, which hides the first value.
            parts.append(f'{json.dumps(generator.choice([*value]))}: ""')
    if inner is None:
        return brackets[0] + ", ".join(parts) + brackets[1]
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{brackets[1]}"


def write_json(data, generator, comments):
    return _json(data, generator, "") + "\n"


def write_jsonc(data, generator, comments):
    forms = ["// {}", "/* {} */", "/*\n * {}\n */"]
    return _with_comments(_json(data, generator, ""), generator, ["it's mine", *comments], forms)


def _toml_key(key):
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key)


def _toml(value, generator):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml_key(key)} = {_toml(item, generator)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        items = [_toml(item, generator) for item in value]
        return generator.choice(["[" + ", ".join(items) + "]", "[\n  " + ",\n  ".join(items) + ",\n]"])
    if not isinstance(value, str):
        return str(value)
    quoted = _quoted(value, generator)
    ways = [quoted] * 6 + [f'""{quoted}""', '"""\n' + re.sub(" (?! )", " \\\\\n  ", quoted[1:-1]) + '"""']
    return generator.choice(ways if "'" in value else [*ways, f"'{value}'", f"'''\n{value}'''"])


def _toml_table(table, generator, path):
    lines, later = [f"[{'.'.join(path)}]"], []
    for key, value in table.items():
        way = generator.choice(["table", "dotted", "inline"]) if isinstance(value, dict) else "inline"
        if way == "table" or len(path) == 1:
            later += ["", *_toml_table(value, generator, [*path, _toml_key(key)])]
        elif way == "dotted":
            lines += [f"{key}.{_toml_key(name)} = {_toml(item, generator)}" for name, item in value.items()]
        else:
            lines.append(f"{_toml_key(key)} = {_toml(value, generator)}")
    return lines + later


def write_toml(data, generator, comments):
    [(root, servers)] = data.items()
    return _with_comments("\n".join(_toml_table(servers, generator, [root])[2:]), generator, comments, ["# {}"])


def _yaml_flow(value, generator):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_yaml_flow(item, generator)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(_yaml_flow(item, generator) for item in value) + "]"
    if not isinstance(value, str):
        return str(value)
    ways = [_quoted(value, generator), "'" + value.replace("'", "''") + "'"]
    return generator.choice([*ways, value] if re.fullmatch(r"-*[A-Za-z][\w-]*", value) else ways)


def _yaml_string(value, generator, indent):
    ways = [_yaml_flow(value, generator)] * 3
    if value:
        folded = re.sub(r"(?<=\w) (?=\w)", f"\n{indent}", value)
        ways += [f"|-\n{indent}{value}", f">-\n{indent}{folded}", "'" + folded.replace("'", "''") + "'"]
    if re.match(r"-*[A-Za-z$/]", value) and not re.search(r": | #|:$", value):
        ways += [value] * 4 + [folded]
    anchor = f"&a{generator.randrange(10**4)} " if generator.random() < 0.05 else ""
    return anchor + generator.choice(ways)


def _yaml(value, generator, indent):
    """What follows a key's colon or an item's dash."""
    if isinstance(value, str):
        return " " + _yaml_string(value, generator, indent)
    if not isinstance(value, dict | list) or (len(indent) > 2 and generator.random() < 0.2):
        return " " + _yaml_flow(value, generator)
    if isinstance(value, dict):
        return "".join(f"\n{indent}{key}:{_yaml(item, generator, indent + '  ')}" for key, item in value.items())
    dash = generator.choice([indent, indent[2:]])
    items = (_yaml(item, generator, dash + "  ") for item in value)
    return "".join(f"\n{dash}- {item.lstrip()}" for item in items)


def write_yaml(data, generator, comments):
    return _with_comments(_yaml(data, generator, "")[1:], generator, comments, ["# {}", "    # {}"])
