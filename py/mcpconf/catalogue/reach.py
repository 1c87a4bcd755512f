"""What a server can reach, for its card."""

from __future__ import annotations

from mcpconf.base.messages import _

NOTHING = _("Nothing outside itself.")
FILES = _("Files, to read and to change.")
ONE_FILE = _("One file of its own.")
PROJECT = _("Your project's files and tools.")
SHELL = _("Files and a shell, so whatever you can do on this computer.")
REPOSITORIES = _("Local Git repositories, to read and to change.")
WEB = _("The web.")
ANY_ADDRESS = _("The web, and addresses inside your own network.")
PUBLIC = _("Public documentation and code.")
BROWSER = _("A browser, with every site that it is signed in to.")
ACCOUNT = _("Your account with the service, as far as its credentials allow.")
CLOUD = _("Your cloud resources, as far as its credentials allow.")
PAYMENTS = _("Your payments account, as far as its key allows.")
DATABASE = _("A database.")
CLUSTER = _("Your Kubernetes cluster.")
NOTES = _("Your notes, to read and to change.")
OTHER_SERVERS = _("Whatever the servers that are turned on in it reach.")
