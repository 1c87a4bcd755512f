"""Reads an install section as a browser would show it."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt

from mcpconf.clients import get_client, named_clients
from mcpconf.install_docs import install_section
from support.configs import entries


class Rendered(HTMLParser):
    """A section as a browser gets it. `apps` has each one's blocks, lines and links, with what kind each is."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.text, self.apps = set(), [], "", {}
        self._parts, self._open = [], None
        self.feed(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        attributes = dict(attributes)
        self._open = attributes.get("class", tag)
        if tag == "a":
            self.links.append(attributes["href"])
            self._parts.append(("link", attributes["href"]))

    def handle_endtag(self, tag):
        self._open = None

    def handle_data(self, data):
        self.text += data
        if self._open == "summary":
            ids = {client.name: client.id for client in named_clients()} | {"Other apps": "generic"}
            self._parts = self.apps[ids[data]] = []
        elif self._open and self._open.startswith("language-"):
            self._parts.append((self._open.removeprefix("language-"), data))

    def entry(self, client):
        """Of the block for macOS and Linux."""
        block = next(text for kind, text in self.apps[client] if kind == get_client(client).files[0].syntax)
        [entry] = entries(block, client).values()
        return entry


def section(snippet, *clients, **options):
    return Rendered(install_section(snippet, clients=clients, all_clients=True, **options).text)
