import json
import re

import pytest

import mcpconf
from mcpconf.clients import client_ids
from mcpconf.inputs import read_input
from support.forms import fixed, flaws, meant, servers

KEY = {"name": "NOTES_KEY", "description": "Your key", "isRequired": True, "isSecret": True}
REMOTE = {"type": "streamable-http", "url": "https://example.com/mcp"}


def listing(*packages, remotes=(), name="com.example/notes"):
    data = {"name": name, "repository": {"url": "https://example.com/notes"}, "packages": packages, "remotes": remotes}
    return json.dumps(data, indent=2)


def package(kind="npm", identifier="notes", **fields):
    return {"registryType": kind, "identifier": identifier, "version": "1.2.0", **fields}


def named(name, value=None, **fields):
    return {"type": "named", "name": name, **({"value": value} if value else {}), **fields}


def positional(value):
    return {"type": "positional", "value": value}


def line(text):
    entry = meant(text)
    return " ".join([entry["command"], *entry["args"]])


@pytest.mark.parametrize(
    ("given", "launch"),
    [
        (package(), "npx -y notes@1.2.0"),
        (package("pypi", runtimeArguments=[named("-p", "3.12")]), "uvx -p 3.12 notes@1.2.0"),
        (package("nuget", packageArguments=[positional("a")]), "dnx notes@1.2.0 --yes -- a"),
        (package("oci", environmentVariables=[KEY]), "docker run -i --rm -e NOTES_KEY notes:1.2.0"),
        (package("oci", "a/b:2", registryBaseUrl="https://example.com"), "docker run -i --rm example.com/a/b:2"),
        (package(registryBaseUrl="https://example.com"), "npx -y --registry https://example.com notes@1.2.0"),
        (package("oci", "notes:${VERSION}"), "docker run -i --rm notes"),
        *((package(version=version), "npx -y notes") for version in ("$VERSION", "{{VERSION}}", "0.0.0", "latest")),
        (package(runtimeArguments=[positional("-y")]), "npx -y notes@1.2.0"),
        (
            package("oci", runtimeArguments=[positional("run"), named("--init")]),
            "docker run -i --rm --init notes:1.2.0",
        ),
        (package("pypi", runtimeArguments=[named("--from", "notes[all]"), positional("n")]), "uvx --from notes[all] n"),
        (
            package(packageArguments=[named("--a", "b"), named("--c", default="d"), named("--e", description="E")]),
            "npx -y notes@1.2.0 --a b",
        ),
        (package(packageArguments=[named("--a", "{b}", variables={"b": {"default": "c"}})]), "npx -y notes@1.2.0"),
        (package(packageArguments=[positional("{undefined}")]), "npx -y notes@1.2.0 {undefined}"),
        ({"registry_name": "docker", "name": "notes", "version": "1"}, "docker run -i --rm notes:1"),
    ],
)
@pytest.mark.parametrize("in_snake_case", [False, True])
def test_a_package_gives_its_launch(given, launch, in_snake_case):
    text = listing(given)
    if in_snake_case:
        text = re.sub(r'"\w+":', lambda key: re.sub("[A-Z]", r"_\g<0>", key[0]).lower(), text)
    assert (line(text), flaws(text)) == (launch, [])


def test_only_what_is_required_is_asked_for():
    region = {"region": {"isRequired": True, "choices": ["eu", "us"], "default": "eu"}}
    remote = {
        "type": "sse",
        "url": "https://{region}.example.com/sse",
        "variables": region,
        "headers": [{**KEY, "name": "Authorization"}, {"name": "X-Mode", "default": "read"}],
    }
    text = listing(package(environmentVariables=[KEY, {"name": "DEBUG", "default": "1"}]), remotes=[remote])
    assert meant(text)["env"] == {"NOTES_KEY": "YOUR_NOTES_KEY_HERE"}
    assert meant(text, choice=1)["headers"] == {"Authorization": "Bearer YOUR_TOKEN_HERE"}
    assert [(*need[:5], need.node.value[slice(*need.span)]) for need in read_input(text).needs] == [
        ("NOTES_KEY", "Your key", True, (), None, "YOUR_NOTES_KEY_HERE"),
        ("region", "", False, ("eu", "us"), "eu", "eu"),
        ("token", "Your key", True, (), None, "YOUR_TOKEN_HERE"),
    ]


def test_each_usable_way_is_a_server_and_a_choice():
    by_address = package(transport=REMOTE)
    text = listing(package("mcpb"), by_address, package(), remotes=[REMOTE], name="com.example/mcp-server")
    assert list(servers(text)) == ["example", "example-2"]
    assert [choice.is_usable for choice in read_input(text).choices] == [False, False, True, True]
    assert meant(text)["command"] == "npx"
    assert [flaw[:2] for flaw in flaws(text)] == [("partly-checked", False)] * 2
    assert fixed(text) == text


@pytest.mark.parametrize(
    ("text", "is_fatal"),
    [(listing(), True), (listing({"registryType": "npm"}), True), (listing(package("mcpb")), False)],
)
def test_no_usable_launch(text, is_fatal):
    assert [flaw[:2] for flaw in flaws(text)] == [("no-usable-launch", is_fatal)]
    assert mcpconf.check(text).to_dict()["summary"]["outcome"] != "ok"


@pytest.mark.parametrize("others", [{}, {"packageArguments": [positional("z")]}])
@pytest.mark.parametrize("own", [[], [named("--python", "3.12")]])
def test_the_servers_arguments_are_moved_after_the_package(own, others):
    text = listing(package("pypi", runtimeArguments=[*own, named("--read-only"), positional("start")], **others))
    assert flaws(text) == [("server-argument-for-launcher", False, '"--read-only"')]
    assert "notes@1.2.0 --read-only start" in line(text)
    assert (line(fixed(text)), flaws(fixed(text))) == (line(text), [])


def test_a_slip_is_reported_and_repaired_as_in_any_json():
    sound = listing(package())
    text = sound.replace('"1.2.0"', '"1.2.0",')
    assert [finding["rule"] for finding in mcpconf.check(text).findings if finding["fix"]] == ["trailing-comma"]
    assert fixed(text) == sound
    assert line(f"```json\n{text}\n```") == "npx -y notes@1.2.0"


@pytest.mark.parametrize("client", client_ids())
def test_it_converts_to_every_client(client):
    text = listing(package(environmentVariables=[KEY]), remotes=[{**REMOTE, "headers": [{**KEY, "name": "X-Key"}]}])
    report = mcpconf.check(mcpconf.convert(text, to=client, filename="server.json").text, client=client)
    assert (report.valid, len(report.servers)) == (True, 2)


def test_an_argument_with_a_default_holds_its_place_before_a_required_one():
    arguments = [{"type": "positional", "valueHint": "command", "default": "serve"}]
    arguments.append({"type": "positional", "valueHint": "folder", "isRequired": True})
    listed = {"registryType": "npm", "identifier": "t", "version": "1.0.0", "packageArguments": arguments}
    text = mcpconf.add(json.dumps({"name": "com.example/t", "packages": [listed]}), values={"FOLDER": "/srv"}).text
    assert json.loads(text)["mcpServers"]["t"]["args"][-2:] == ["serve", "/srv"]


@pytest.mark.parametrize(
    ("described", "scheme"), [("Basic login", "Basic "), ("Your token", "Bearer "), ("Key, with no prefix", "")]
)
def test_the_scheme_of_a_login_follows_its_description(described, scheme):
    header = {"name": "Authorization", "description": described, "isRequired": True}
    listed = {"type": "streamable-http", "url": "https://example.com/mcp", "headers": [header]}
    text = mcpconf.add(json.dumps({"name": "com.example/t", "remotes": [listed]}), values={"TOKEN": "plum"}).text
    assert json.loads(text)["mcpServers"]["t"]["headers"] == {"Authorization": f"{scheme}plum"}
