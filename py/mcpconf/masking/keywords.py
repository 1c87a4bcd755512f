"""Words that are known to be harmless. One that people also choose as a password does not belong here."""

from __future__ import annotations

from mcpconf.base.patterns import regex


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SUBCOMMANDS = _set(
    """run exec dlx x tool start serve server mcp gateway container compose install add setup remove remote proxy
    connect bridge cd set export source echo curl wget tee cat artisan boost:mcp registry:mcp experimental:mcp
    serena shadcn repomix snyk firebase dart supergateway init up for in do done if then fi dev build task"""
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
    --package --with -u --locked --dev --no-dev --no-sync --no-project --no-config --active --all-extras --all-groups
    --all-packages --exact --script --managed-python --native-tls --no-progress --no-env-file --upgrade --reinstall
    --prefer-online --ignore-scripts --no-capture-output --live-stream --read-only --release --bin -s -v --verbose"""
)
# Programs that start a task or a program of a project, with the words that come before its name.
TASK_RUNNERS = _set("npm pnpm yarn bun deno nix pipenv pdm hatch rye pixi bundle cargo mise just make")
BEFORE_A_TASK = _set("run run-script task exec")
URL_STEPS = _set(
    """mcp sse api messages message events stream http rpc oauth authv2 readonly x s docs server servers simple schema
    schemas config.json index.js minimal code gateway .well-known"""
)
TOP_LEVEL_DOMAINS = _set("com org net io dev ai app co cloud tech sh local internal localhost test example aws")
# In front of a domain, any other word may be what keeps the address private, as it is for a tunnel.
HOST_LABELS = _set(
    """www api apis mcp sse server servers gateway gw proxy app apps docs developer developers learn remote connect hub
    db database postgres mysql redis mongo mongodb cluster rds sql auth login sso id accounts git gitlab github jira
    wiki grafana registry npm pypi pkg packages raw host docker containers internal local svc default dev test staging
    prod beta preview public cloud my tools agent ai search data run supabase pooler openai execute lambda url"""
)
# What stands between a name and its country, as in example.co.uk.
SECOND_LEVEL_DOMAINS = _set("co com org net ac gov edu gouv or ne go")
# On a home or office network, the name before these is a computer's, and often its owner's.
PRIVATE_DOMAINS = _set("local lan home internal localdomain onion")
ROOT_FOLDERS = _set(
    """users home root usr opt bin etc var tmp srv mnt data app apps workspace workspaces projects project path
    applications volumes library private run dev code src repo media nix snap sbin .npm .cache"""
)
USUAL_FOLDERS = _set(
    """src docs data lib tests dist build output files documents packages scripts content core app apps api backend
    frontend web tools services servers"""
)
FOLDER_OPTION = regex(r"--(?:[a-z]+[-_])*(?:dir|directory|folder|path|root|repository|vault|workspace)s?")
# Folders that hold one folder for each user.
HOMES = _set("users home homes media per-user people scratch") | {"documents and settings"}
# Accounts that are a program's or a system's, and whose names are ordinary words in other paths.
USUAL_ACCOUNTS = _set("node app root admin ubuntu debian vscode runner dev developer git mcp python docker code test")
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
    name username cwd pat auth header region file folder var env apikey passwd passphrase credentials creds bearer jwt
    cookie value dsn string email ref endpoint account login"""
)
# A slip of the hand in one of these is the very fault that the copy must show.
OFTEN_MISTYPED = _set("http https stdio streamable-http streamablehttp websocket mcp sse run true false bearer")
FOLDER_ENDINGS = _set("home path pwd userprofile appdata localappdata dir dirname root folder cwd files temp data")
