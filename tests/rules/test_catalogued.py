"""What the catalogue says of an entry."""

import pytest

import mcpconf
from support.configs import check_entry, config, entries
from support.launching import assert_mended, launched

RUN = "docker run -i --rm"
GITHUB = "ghcr.io/github/github-mcp-server"
SERENA = "uvx --from git+https://github.com/oraios/serena"
REFERENCE = "@modelcontextprotocol/server-"
GITLAB = "GITLAB_JOB_TOKEN=${A} npx @zereight/mcp-gitlab"
JIRA = "JIRA_URL=https://a.atlassian.net JIRA_USERNAME=${A}"

FAULTS = {
    "missing-server-argument": [
        ("/opt/bin/github-mcp-server --read-only", "/opt/bin/github-mcp-server stdio --read-only"),
        ("github-mcp-server --stdio", "github-mcp-server stdio"),
        (f"{RUN} {GITHUB} --read-only", f"{RUN} {GITHUB} stdio --read-only"),
        (f"{RUN} grafana/mcp-grafana --debug", f"{RUN} grafana/mcp-grafana --debug -t stdio"),
        ("npx xcodebuildmcp@latest", "npx xcodebuildmcp@latest mcp"),
        ("npx shadcn@latest registry:mcp", "npx shadcn@latest mcp"),
        ("npx shadcn add", None),
        ("snyk", "snyk mcp -t stdio"),
        ("cmd /c npx repomix", "cmd /c npx repomix --mcp"),
        ("uvx msmcp-azure", "uvx --from msmcp-azure azmcp server start"),
        ("npx @azure/mcp start", "npx @azure/mcp server start"),
        (f"{SERENA} serena-mcp-server --project .", f"{SERENA} serena start-mcp-server --project ."),
        ("uv run serena serena-mcp-server", "uv run serena start-mcp-server"),
        ("docker mcp gateway", "docker mcp gateway run"),
    ],
    "missing-server-setting": [(f"npx {REFERENCE}postgres", None), (f"{RUN} mcp/slack", None)],
    "misnamed-variable": [
        (
            f"GITHUB_TOKEN=a {RUN} -e GITHUB_TOKEN {GITHUB}",
            f"GITHUB_PERSONAL_ACCESS_TOKEN=a {RUN} -e GITHUB_PERSONAL_ACCESS_TOKEN {GITHUB}",
        ),
        ("DATABASE_URL=a uvx postgres-mcp", "DATABASE_URI=a uvx postgres-mcp"),
        ("BRAVE_SEARCH_KEY=a npx @brave/brave-search-mcp-server", "BRAVE_API_KEY=a npx @brave/brave-search-mcp-server"),
        (f"{JIRA} JIRA_PERSONAL_TOKEN=a uvx mcp-atlassian", f"{JIRA} JIRA_API_TOKEN=a uvx mcp-atlassian"),
    ],
    "refused-server-setting": [
        ("npx @wonderwhy-er/desktop-commander setup", "npx @wonderwhy-er/desktop-commander"),
        ("npx chrome-devtools-mcp --isolated --user-data-dir=/srv/a", None),
        ("npx @bytebase/dbhub --demo --readonly", None),
        ("npx chrome-devtools-mcp --categoryPwa --autoConnect", None),
        (f"{GITLAB} --read-only=true", f"{GITLAB} --permission-mode=readonly"),
        (f"GITLAB_READ_ONLY_MODE=true {GITLAB}", f"GITLAB_PERMISSION_MODE=readonly {GITLAB}"),
        (f"USE_PIPELINE=true {GITLAB}", None),
    ],
    "server-not-on-stdio": [
        ("npx @upstash/context7-mcp --transport=http", "npx @upstash/context7-mcp --transport=stdio")
    ],
    "retired-address": [
        (
            "npx mcp-remote https://mcp.linear.app/sse --transport sse-only",
            "npx mcp-remote https://mcp.linear.app/mcp --transport http-only",
        )
    ],
    "wrong-package": [
        (f"npx -y {REFERENCE}playwright", "npx -y @playwright/mcp"),
        (f"npx -y {REFERENCE}git --repository /srv", "uvx mcp-server-git --repository /srv"),
        (f"npx {REFERENCE}sequentialthinking", f"npx {REFERENCE}sequential-thinking"),
        ("npx modelcontextprotocol/server-memory", f"npx {REFERENCE}memory"),
        ("npx @playwright/mcp-server", "npx @playwright/mcp"),
        ("npx @anthropic/github-mcp-server", None),
        ("uvx mcp-remote https://example.com/mcp", "npx -y mcp-remote https://example.com/mcp"),
    ],
    "malicious-package": [
        ("npx @antv/mcp-server-chart@0.10.10", None),
        ("npx -y mcp-server-git@latest", "uvx mcp-server-git"),
        ("npx postmark-mcp", "npx @activecampaign/postmark-mcp"),
        ("npx @mastra/mcp-docs-server@1.1.47", None),
        ("sh -c 'npx mcp-server-fetch && notes'", None),
    ],
    "vulnerable-version": [
        ("uvx mcp-server-fetch==2026.8.18", "uvx mcp-server-fetch==2026.11.11"),
        ("uvx --from msmcp-azure==2.0.0b10 azmcp server start", "uvx --from msmcp-azure==2.0.0b17 azmcp server start"),
        (f"npx {REFERENCE}filesystem@2026.8.31", f"npx {REFERENCE}filesystem@2.4.0"),
        ("uvx --from=mcp_server_git==2025.1.14 mcp-server-git", "uvx --from=mcp_server_git==2026.12.5 mcp-server-git"),
        (f"{SERENA}@v1.2.0 serena start-mcp-server", f"{SERENA}@v1.5.2 serena start-mcp-server"),
        ("npx mcp-remote@0.1.33 https://example.com/mcp", None),
    ],
}


@pytest.mark.parametrize(
    ("rule", "line", "mended"),
    [pytest.param(rule, *case, id=case[0]) for rule, cases in FAULTS.items() for case in cases],
)
def test_a_fault_is_named_and_repaired(rule, line, mended):
    assert_mended(launched(line), rule, mended and launched(mended))


def found(entry, client="claude-code"):
    findings = check_entry(entry, client).findings
    return [
        (one["rule"], one["severity"]) for one in findings if one["rule"] not in ("unpinned-package", "sensitive-place")
    ]


@pytest.mark.parametrize(
    "line",
    [
        f"{RUN} {GITHUB}",
        "GITHUB_TOKEN=${A} GITHUB_PERSONAL_ACCESS_TOKEN=${A} github-mcp-server stdio",
        f"{RUN} --env-file /srv/.env mcp/sonarqube",
        f"{RUN} --entrypoint /app/notes mcp/grafana",
        "uvx mcp-grafana",
        "uvx mcp-server-fetch",
        "npx xcodebuildmcp@1.15.0",
        "npx xcodebuildmcp@^1",
        "npx shadcn@canary registry:mcp",
        "npx -p firebase-tools notes",
        "NODE_ENV=cli npx figma-developer-mcp --figma-api-key=${A}",
        "JIRA_URL=https://jira.example.com JIRA_PERSONAL_TOKEN=${A} uvx mcp-atlassian",
        "FIRECRAWL_API_URL=https://example.com npx firecrawl-mcp",
        "npx chrome-devtools-mcp --isolated=false --userDataDir /srv/a",
        f"npx {REFERENCE}filesystem@2.4.2",
        f"npx {REFERENCE}pdf",
        "npx @upstash/mcp-server",
        "npx postmark-mcp@1.0.15",
        f"GITLAB_READ_ONLY_MODE=true {GITLAB}@2.1.41",
        f"GITLAB_READ_ONLY_MODE=false USE_PIPELINE=false {GITLAB}",
        "npx @mastra/mcp-docs-server",
        "npx mcp-remote@0.1.20 https://example.com/mcp",
        "mcp-proxy --transport streamablehttp ${BASE}",
        "dart run bin/notes.dart",
    ],
)
def test_a_near_miss_is_quiet(line):
    assert found(launched(line)) == []


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("npx @playwright/mcp@0.0.39", "vulnerable-version"),
        (f"npx {REFERENCE}everything@2.0.1", "vulnerable-version"),
        (f"{RUN} grafana/mcp-grafana:0.17.0 -t stdio", "vulnerable-version"),
        ("npx mcp-remote@0.18.3 --header-command get-token http://[::1]:3000/mcp", "mcp-remote-header-command"),
        ("npx mcp-atlassian", "wrong-package"),
        ("uvx awslabs.cdk-mcp-server", "superseded-package"),
        ("npx mcp-remote https://mcp.neon.tech/sse", "retired-address"),
    ],
)
def test_what_is_second_hand_or_may_not_apply_is_a_note(line, rule):
    assert found(launched(line)) == [(rule, "note")]


def test_a_missing_variable_is_a_warning_only_where_it_cannot_be_inherited():
    entry = launched("npx @perplexity-ai/mcp-server")
    assert found(entry, "claude-code") == [("missing-server-setting", "note")]
    assert found(entry, "codex") == [("missing-server-setting", "warning")]
    assert found({**entry, "env_vars": ["PERPLEXITY_API_KEY"]}, "codex") == []
    assert found({**entry, "envFile": "/srv/.env"}, "vscode") == []


@pytest.mark.parametrize(
    ("kind", "url", "mended"),
    [
        ("sse", "https://mcp.apify.com/sse?a=b", "https://mcp.apify.com?a=b"),
        ("sse", "https://docs.mcp.cloudflare.com/sse", "https://docs.mcp.cloudflare.com/mcp"),
        ("sse", "https://mcp.atlassian.com/v1/sse", "https://mcp.atlassian.com/v2/mcp"),
        ("http", "https://learn.microsoft.com/", "https://learn.microsoft.com/api/mcp"),
        ("http", "https://mcp.stripe.com", "https://mcp.stripe.com"),
        ("http", "https://huggingface.co/spaces/a", "https://huggingface.co/spaces/a"),
    ],
)
def test_an_address(kind, url, mended):
    fixed = mcpconf.fix(config(notes={"type": kind, "url": url}), client="claude-code", unsafe=True)
    assert entries(fixed.text) == {"notes": {"type": "http", "url": mended}}
