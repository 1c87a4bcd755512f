"""Words that are known to be harmless. One that people also choose as a password does not belong here."""

from __future__ import annotations

from mcpconf.base.patterns import regex


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SUBCOMMANDS = _set(
    """run exec dlx x tool start serve server mcp gateway container compose install add setup remove remote proxy
    connect bridge cd set export source echo curl wget tee cat artisan boost:mcp registry:mcp experimental:mcp
    serena shadcn repomix snyk firebase dart supergateway init up for in do done if then fi"""
)
CHOICES = _set(
    """true false null none yes no on off auto always never latest all host ro rw z debug info warn warning error trace
    verbose silent json text production development cli headless chrome chromium firefox webkit msedge vision restricted
    unrestricted readonly read-only http-only sse-only http-first sse-first promptstring pickstring builtin platform
    frontend inline_python custom extension prompt writes approve authorization_code client_credentials static oauth
    dynamic_discovery google_credentials service_account_impersonation application/json text/event-stream bind volume
    claude-code ide-assistant linux/amd64 linux/arm64 * ..."""
)
# With one dash and more than one letter, an option may also be `-p` and a password.
LONG_OPTIONS_WITH_ONE_DASH = _set(
    "-jar -cp -classpath -command -file -noprofile -nologo -noninteractive -executionpolicy -transport -lc -ic -lic"
)
# Options that take no value, or whose value is what gets run.
BEFORE_A_PROGRAM = _set(
    """-y --yes -q --quiet --silent --no-install --rm -i -it --interactive --init -t -d --privileged --bun --isolated
    --no-cache --refresh --frozen --offline --prefer-offline -c -lc -ic /c /k -command --exec -- -m --from --spec
    --package --with -u"""
)
URL_STEPS = _set(
    """mcp sse api messages message events stream http rpc oauth authv2 readonly x s docs server servers simple schema
    schemas config.json index.js minimal code gateway .well-known"""
)
TOP_LEVEL_DOMAINS = _set("com org net io dev ai app co cloud tech sh local internal localhost test example aws")
ROOT_FOLDERS = _set(
    """users home root usr opt bin etc var tmp srv mnt data app apps workspace workspaces projects project path
    applications volumes library private run dev code src repo"""
)
USUAL_FOLDERS = _set("src docs data lib tests dist build output files documents packages scripts content")
FOLDER_OPTION = regex(r"--(?:[a-z]+[-_])*(?:dir|directory|folder|path|root|repository|vault|workspace)s?")
SHARED_HOMES = _set("shared public default linuxbrew username user yourname you me name")
# The words that READMEs build their placeholders from.
FILLERS = _set(
    """your my the api access auth personal key token secret password pat id name path url here goes to with value
    absolute directory dir folder file domain email user username host project org replace insert enter"""
)
TOOL_VERBS = _set(
    """add browser cancel check click close convert create delete describe download edit execute fetch find generate get
    git list move navigate open push query read remove resolve run search send sequentialthinking set show start stop
    take update upload view write analyze apply ask build capture crawl deploy explain export extract import insert
    log scrape select store validate"""
)
# A bare `$NAME` may be a password that starts with a dollar sign, unless it ends as names do.
NAME_ENDINGS = _set(
    """home path pwd user userprofile appdata localappdata dir root key token secret password pass url uri host port id
    name username cwd pat auth header region file folder var env"""
)
FOLDER_ENDINGS = _set("home path pwd userprofile appdata localappdata dir dirname root folder cwd files temp data")
