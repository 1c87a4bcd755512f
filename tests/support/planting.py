"""Seeded configs with a generated secret in them. Nothing here is a real credential."""

import base64
import json
import random
import re
import shlex
import string
from typing import NamedTuple
from urllib.parse import quote

from mcpconf.model.source import Source
from support.damage import damage
from support.writing import write_json, write_jsonc, write_toml, write_yaml

ALPHANUMERIC = string.ascii_letters + string.digits
PACKAGE = "@example/notes-server@1.4.2"
REFERENCE = "${NOTES_REGION}"
FORMATS = {
    "json": (write_json, "mcp.json"),
    "jsonc": (write_jsonc, "mcp.jsonc"),
    "toml": (write_toml, "config.toml"),
    "yaml": (write_yaml, "config.yaml"),
}


def run_of(generator, length, alphabet=ALPHANUMERIC):
    return "".join(generator.choices(alphabet, k=length))


def token(generator):
    def run(length, alphabet=ALPHANUMERIC):
        return run_of(generator, length, alphabet)

    return generator.choice(
        [
            "ghp_" + run(36),
            "github_pat_" + run(22) + "_" + run(59),
            "sk-" + run(48),
            "sk-ant-api03-" + run(90, ALPHANUMERIC + "-_") + "AA",
            "xoxb-" + run(12, string.digits) + "-" + run(24),
            "glpat-" + run(20),
            "AKIA" + run(16, string.ascii_uppercase + "234567"),
            "AIza" + run(35),
            "sk_live_" + run(24),
            "hf_" + run(34, string.ascii_letters),
            "eyJ" + run(17) + ".eyJ" + run(40) + "." + run(43),
        ]
    )


def random_key(generator):
    hexadecimal = generator.randbytes(generator.choice([16, 20, 32])).hex()
    encoded = base64.urlsafe_b64encode(generator.randbytes(32)).decode()
    alphabet = generator.choice([ALPHANUMERIC, string.ascii_letters, ALPHANUMERIC[26:], ALPHANUMERIC.lower()[26:]])
    standard = encoded.replace("-", "+").replace("_", "/")
    return generator.choice([hexadecimal, encoded, standard, run_of(generator, generator.randint(24, 48), alphabet)])


def password(generator, signs=""):
    """Short words with `signs` between them. Each word is rare enough to be searched for."""
    words = [
        run_of(generator, 2, "jkqvz") + run_of(generator, 4, generator.choice([ALPHANUMERIC, string.ascii_lowercase]))
        for _ in range(generator.randint(2, 3) if signs else 1)
    ]
    return words[0] + "".join(generator.choice(signs) + word for word in words[1:])


def any_secret(generator, signs):
    return generator.choice(
        [token(generator), random_key(generator), password(generator), *[password(generator, signs)] * 3]
    )


def launch(*arguments):
    return {"command": "npx", "args": ["-y", PACKAGE, *arguments]}


def docker(*arguments):
    return {"command": "docker", "args": ["run", "-i", "--rm", *arguments, "example/notes:1.4"]}


def shell(line):
    return {"command": "sh", "args": ["-c", line]}


def remote(url="https://example.com/mcp", **fields):
    return {"type": "http", "url": url, **fields}


ANY_SIGN = " \"'$@\\é#:/&=;,!%*?{}[]()<>|`~+-_.ü"
# What people leave unescaped in an address, and what can stand in other notations without ending the value.
IN_LOGIN, IN_QUERY, IN_WORD = "$@é!*:#/%+-_.", "$@é!*:/%+-_.", "$@é!*#%+-_."
# Name: (the signs that a password there can hold, the server). With no signs, nothing names the secret.
PLACES = {
    "env": (ANY_SIGN, lambda s: {**launch(), "env": {"MODE": "quiet", "DB_PASSWORD": s, "REGION": REFERENCE}}),
    "env of any name": (ANY_SIGN, lambda s: {**launch(), "env": {"region": REFERENCE, "greeting": s}}),
    "env list": (ANY_SIGN, lambda s: {**launch(), "env": [f"DB_PASSWORD={s}"]}),
    "env pairs": (ANY_SIGN, lambda s: {**launch(), "env": [{"name": "DB_PASSWORD", "value": s}]}),
    "header": (ANY_SIGN, lambda s: remote(headers={"X-Api-Key": s})),
    "bearer": (ANY_SIGN, lambda s: remote(headers={"Authorization": f"Bearer {s}"})),
    "flag": (ANY_SIGN, lambda s: launch("--password", s, "--verbose")),
    "key flag": (ANY_SIGN, lambda s: launch("--key", s)),
    "glued flag": (ANY_SIGN, lambda s: launch(f"--api-key={s}")),
    "flag and value in one": (IN_WORD, lambda s: launch(f"--token {s}")),
    "bare": ("", lambda s: launch(s)),
    "docker": (ANY_SIGN, lambda s: docker("-e", f"DB_PASSWORD={s}")),
    "docker of any name": (ANY_SIGN, lambda s: docker(f"--env=greeting={s}")),
    "header flag": (ANY_SIGN, lambda s: launch("https://example.com/mcp", "--header", f"Authorization: Bearer {s}")),
    "header flag of any name": (ANY_SIGN, lambda s: launch("--header", f"X-Team:{s}")),
    "shell flag": (ANY_SIGN, lambda s: shell(f"npx -y {PACKAGE} --password {shlex.quote(s)} --verbose")),
    "shell variable": (ANY_SIGN, lambda s: shell(f"DB_PASSWORD={shlex.quote(s)} npx -y {PACKAGE}")),
    "shell header": (IN_WORD, lambda s: shell(f'npx -y {PACKAGE} --header "Authorization: Bearer {s}"')),
    "cmd variable": (IN_WORD, lambda s: {"command": "cmd", "args": ["/c", f"set DB_PASSWORD={s}&& npx {PACKAGE}"]}),
    "command": (ANY_SIGN, lambda s: {"command": f"npx -y {PACKAGE} --password {shlex.quote(s)}"}),
    "command list": (ANY_SIGN, lambda s: {"command": ["npx", PACKAGE, "--password", s]}),
    "url password": (IN_LOGIN, lambda s: remote(f"https://admin:{s}@example.com/mcp")),
    "url escaped password": (ANY_SIGN, lambda s: remote(f"https://admin:{quote(s, safe='')}@example.com/mcp")),
    "url user": ("", lambda s: remote(f"https://{s}@example.com/mcp")),
    "url path": ("", lambda s: remote(f"https://example.com/s/{s}/mcp")),
    "url query": (IN_QUERY, lambda s: remote(f"https://example.com/mcp?team=a&api_key={s}&v=2")),
    "database url": (IN_LOGIN + " ", lambda s: launch(f"postgresql://app:{s}@db.example.com:5432/notes")),
    "connection string": (IN_WORD + " ", lambda s: launch(f"Server=db;User Id=app;Password={s};Encrypt=true")),
    "oauth": (ANY_SIGN, lambda s: remote(oauth={"clientId": "notes", "clientSecret": s})),
    "json in an argument": (ANY_SIGN, lambda s: launch("--config", json.dumps({"mode": 1, "apiKey": s}))),
    "json in env": (ANY_SIGN, lambda s: {**launch(), "env": {"HEADERS": json.dumps({"Authorization": s})}}),
    "default": (IN_WORD, lambda s: launch("--login", "${DB_PASSWORD:-" + s + "}")),
    "default in env": (IN_WORD, lambda s: {**launch(), "env": {"DB_PASSWORD": "${DB_PASSWORD:-" + s + "}"}}),
    "unknown field": (ANY_SIGN, lambda s: {**launch(), "settings": {"password": s}}),
    "unknown field of any name": ("", lambda s: {**launch(), "note": s}),
    "key": ("", lambda s: {**launch(), "env": {s: ""}}),
    "tool": ("", lambda s: {**launch(), "autoApprove": [s]}),
    "type": ("", lambda s: remote(type=s)),
}
# Places where no warning is expected, and only masking by default helps.
UNFORESEEN = {
    name: ("", holder)
    for name, holder in {
        "after a reference": lambda s: remote("${BASE}/mcp?k=" + s),
        "step after a reference": lambda s: launch("${BASE}/" + s + "/sse"),
        "no scheme": lambda s: remote(f"localhost:3000/mcp?t={s}"),
        "fragment": lambda s: remote(f"https://example.com/mcp#{s}"),
        "bare query": lambda s: remote(f"https://example.com/mcp?{s}"),
        "database name": lambda s: launch(f"redis://db.example.com:6379/{s}"),
        "slash login": lambda s: launch("--connect", f"scott/{s}@db.example.com:1521/orcl"),
        "socket login": lambda s: launch(f"bob:{s}@/app"),
        "long dash": lambda s: launch("\u2014password", s),
        "unknown option": lambda s: launch("--bindpw", s),
        "glued option": lambda s: launch(f"-p{s}"),
        "before the package": lambda s: {"command": "npx", "args": ["--otp", s, PACKAGE]},
        "before the image": lambda s: docker("-e", "DB_PASSWORD", s),
        "clustered option": lambda s: docker("-ie", f"foo={s}"),
        "label": lambda s: docker("--label", f"a={s}"),
        "two words": lambda s: {"command": "mcp-proxy", "args": ["-e", "DB_PASSWORD", s, "--", "uvx", "notes"]},
        "powershell": lambda s: {"command": "pwsh", "args": ["-Command", f"$x = '{s}'; npx {PACKAGE}"]},
        "piped": lambda s: shell(f"echo {s} | npx {PACKAGE}"),
        "inline code": lambda s: {"command": "node", "args": ["-e", f"start('{s}')"]},
        "in angle brackets": lambda s: {**launch(), "env": {"A": f"<{s}>"}},
        "after a dollar": lambda s: {**launch(), "env": {"A": f"${s.upper()}", "B": f"${s}"}},
        "after a slash": lambda s: {**launch(), "env": {"A": f"/{s}"}},
        "user name": lambda s: launch(f"/home/{s}/notes", f"C:\\Users\\{s}"),
        "in a key": lambda s: {**launch(), "env": {f"A={s}": ""}},
        "description": lambda s: {**launch(), "description": f"Ask for {s} at the desk"},
        "folder": lambda s: {**launch(), "cwd": s},
        "variable's name": lambda s: remote(bearer_token_env_var=s),
        "nested name": lambda s: {**launch(), "owner": {"name": s, "id": s}},
    }.items()
}
COMMENTS = {
    "comment": ("", "the old one was {}"),
    "named in a comment": (IN_WORD, "password: {}"),
    "variable in a comment": (IN_WORD, "export DB_PASSWORD={}"),
    "member in a comment": (IN_WORD + " ", '"API_KEY": "{}",'),
    "flag in a comment": (IN_WORD, '"args": ["--token", "{}"],'),
    "url in a comment": (IN_WORD, "was https://admin:{}@example.com/mcp"),
}


class Planted(NamedTuple):
    text: str
    filename: str
    place: str
    secret: str

    def leaked_in(self, output):
        """The pieces of the secret, six characters each, that `output` repeats."""
        words = re.findall("[A-Za-z0-9]{6,}", re.sub("^github_pat_", "", self.secret))
        pieces = (word[start : start + 6] for word in words for start in range(len(word) - 5))
        return [piece for piece in pieces if piece in output]


def planted(seed):
    generator = random.Random(seed)
    place = generator.choice([*PLACES, *UNFORESEEN, *COMMENTS, "number"])
    form = generator.choice([form for form in FORMATS if form != "json" or place not in COMMENTS])
    signs, holder = {**PLACES, **UNFORESEEN, **COMMENTS}.get(place, ("", None))
    secret = generator.choice([token, random_key])(generator) if place == "key" else any_secret(generator, signs)
    comments = [holder.format(secret)] if place in COMMENTS else []
    if place == "number":
        secret = str(generator.randrange(10**7, 10**9))
        server = PLACES[generator.choice(["env", "flag", "unknown field"])][1](int(secret))
    else:
        server = launch() if comments else holder(secret)
    servers = [("notes", server), ("files", {**launch("/srv/files"), "env": {"REGION": REFERENCE}})]
    generator.shuffle(servers)
    write, filename = FORMATS[form]
    data = {"mcp_servers" if form == "toml" else "mcpServers": dict(servers)}
    text = write(data, generator, comments)
    return Planted(text.replace("\n", "\r\n") if generator.random() < 0.1 else text, filename, place, secret)


def broken(seed):
    """A planted config after a slip of the hand, which leaves the secret itself as it was or cuts it short."""
    config, generator = planted(seed), random.Random(f"slip {seed}")
    if config.filename.endswith(".json") and generator.random() < 0.6:
        text = damage(config.text, seed).text
        # Damage may come to no more than a comment.
        if slips(text, config.filename):
            return config._replace(text=text)
    while True:
        text = generator.choice([_cut_short, _drop_sign, _drop_sign, _shift_line])(config, generator)
        if slips(text, config.filename):
            return config._replace(text=text)


def slips(text, filename):
    return [slip.rule for slip in Source(text, filename).document().slips if slip.rule != "comment"]


def _cut_short(config, generator):
    end = generator.randrange(len(config.text) // 3, len(config.text))
    # The stump of a key, with nothing to name it, cannot be told from a word.
    return config.text[: re.compile(r"[\w=.+\\-]*").match(config.text, end).end()]


def _drop_sign(config, generator):
    """A quote, bracket, comma, colon or equals sign of the file's own syntax."""
    sign = r"""(?:^|(?<=[\s\[{]))["'\[{]|["'\]}](?=[,:\]}]|\ [=\]}]|\r?$)|(?<=["'\]}])[,:]|:(?=\r?$)|(?<=\ )=(?=\ )"""
    found = generator.choice(list(re.finditer(sign, config.text, re.MULTILINE | re.VERBOSE)))
    return config.text[: found.start()] + config.text[found.end() :]


def _shift_line(config, generator):
    lines = config.text.split("\n")
    index = generator.randrange(len(lines))
    lines[index] = generator.choice([" " + lines[index], "\t" + lines[index].lstrip(), lines[index].removeprefix(" ")])
    return "\n".join(lines)
