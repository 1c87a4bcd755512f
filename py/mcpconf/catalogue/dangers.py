"""Published advisories and malicious packages. A version that is not here is not thereby safe."""

from __future__ import annotations

from mcpconf.base.messages import _
from mcpconf.catalogue import DATE
from mcpconf.catalogue.model import Advisory, Citation, Malware

_COMMANDS = _("an attacker can run commands")
_FILES = _("files outside its limits can be read or changed")
_CREDENTIALS = _("credentials can leak")
_LIMITS = _("its restrictions can be bypassed")
_REQUESTS = _("others can send requests through it")
_STEERING = _("fetched content can steer the model")
_UNSTATED = _("its effect is not listed here")

_CVE, _OSV = Citation("the CVE record", DATE), Citation("the OSV record", DATE)
_NOTES = Citation("the project's release notes", DATE)
_SUMMARY = Citation("a tracker's summary", DATE, is_primary=False)
_FILESYSTEM, _INSPECTOR = "npm:@modelcontextprotocol/server-filesystem", "npm:@modelcontextprotocol/inspector"
_GITLAB, _KUBERNETES, _DBHUB = "npm:@zereight/mcp-gitlab", "npm:mcp-server-kubernetes", "npm:@bytebase/dbhub"
_AWS_API = "pypi:awslabs.aws-api-mcp-server"

# A package's advisories stand in the order of their fixes. The npm reference servers went from dates to 2.x.
ADVISORIES = (
    Advisory("npm:mcp-remote", "CVE-2025-6514", ">=0.0.5 <0.1.16", "0.1.16", _COMMANDS, _CVE),
    Advisory("npm:mcp-remote", "CVE-2026-51994", ">=0.1.32 <=0.1.38", None, _REQUESTS, _CVE),
    Advisory(_FILESYSTEM, "CVE-2025-53109", "<0.6.4 | >=2024.0 <2025.7.1", "2025.7.1", _FILES, _CVE),
    Advisory(_FILESYSTEM, "GHSA-53mr-w429-c597", ">=1.0.0 <=2.0.0 | >=2024.0 <=2026.8.31", "2.0.1", _FILES, _NOTES),
    Advisory(_FILESYSTEM, "GHSA-rq2p-q7c4-6g27", ">=2.0.1 <2.4.0", "2.4.0", _UNSTATED, _NOTES, True),
    Advisory(
        "npm:@modelcontextprotocol/server-everything",
        None,
        ">=1.0.0 <=2.0.0 | >=2025.9.24 <=2026.8.31",
        "2.0.1",
        _UNSTATED,
        _NOTES,
    ),
    Advisory("pypi:mcp-server-git", "CVE-2025-68145", "<2025.12.17", "2025.12.18", _LIMITS, _CVE),
    Advisory("pypi:mcp-server-git", "CVE-2026-27735", "<2026.1.14", "2026.1.14", _FILES, _SUMMARY),
    Advisory("pypi:mcp-server-git", "GHSA-3r4g-w7c3-fqrx", "<2026.12.5", "2026.12.5", _COMMANDS, _NOTES),
    Advisory("pypi:mcp-server-fetch", None, "<=2026.10.19", "2026.10.24", _UNSTATED, _NOTES),
    Advisory(_INSPECTOR, "CVE-2025-49596", "<0.14.1", "0.14.1", _COMMANDS, _OSV),
    Advisory(_INSPECTOR, "CVE-2025-58444", "<0.16.6", "0.16.6", _COMMANDS, _CVE),
    Advisory("npm:@playwright/mcp", "CVE-2025-9611", "<0.0.40", "0.0.40", _REQUESTS, _CVE, True),
    Advisory("npm:chrome-devtools-mcp", "CVE-2026-53765", ">=0.20.0 <1.1.0", "1.1.0", _FILES, _CVE),
    Advisory("npm:figma-developer-mcp", "CVE-2025-53967", "<0.6.3", "0.6.3", _COMMANDS, _CVE),
    Advisory("npm:@upstash/context7-mcp", "CVE-2026-75130", "<=2.1.2", None, _STEERING, _CVE),
    Advisory("pypi:serena-agent", "CVE-2026-49471", "<1.5.2", "1.5.2", _COMMANDS, _CVE),
    Advisory("image:ghcr.io/github/github-mcp-server", "GO-2026-5779", ">=0.22.0 <1.1.2", "1.1.2", _LIMITS, _OSV, True),
    Advisory("pypi:mcp-atlassian", "CVE-2026-27825", "<0.17.0", "0.17.0", _FILES, _CVE),
    Advisory("pypi:mcp-atlassian", "CVE-2026-77258", "<0.22.0", "0.22.0", _FILES, _CVE),
    Advisory(_KUBERNETES, "CVE-2025-53355", "<2.5.0", "2.5.0", _COMMANDS, _CVE),
    Advisory(_KUBERNETES, "CVE-2026-61459", "<3.9.0", "3.9.0", _CREDENTIALS, _CVE),
    Advisory(_KUBERNETES, "CVE-2026-134817", "<4.2.0", "4.2.0", _FILES, _CVE, True),
    Advisory("npm:@cyanheads/git-mcp-server", "CVE-2025-53107", "<2.1.5", "2.1.5", _COMMANDS, _CVE),
    Advisory(_GITLAB, "CVE-2026-61560", "<2.1.27", "2.1.27", _CREDENTIALS, _NOTES, True),
    Advisory(_GITLAB, "GHSA-5648-rgj9-v224", "<2.1.30", "2.1.30", _LIMITS, _NOTES),
    Advisory(_GITLAB, "GHSA-4rm9-rfp2-j39q", "<2.1.41", "2.1.41", _LIMITS, _NOTES),
    Advisory(_DBHUB, "CVE-2026-61742", "<0.22.5", "0.22.5", _REQUESTS, Citation("the GHSA record", DATE), True),
    Advisory(_DBHUB, "CVE-2026-134803", "<1.7.0", "1.7.0", _LIMITS, _CVE),
    Advisory(_DBHUB, "CVE-2026-147691", ">=0.22.6 <=2.1.0", None, _LIMITS, _CVE),
    Advisory("npm:repomix", "GHSA-hwpp-h97w-2h3j", "<1.14.1", "1.14.1", _LIMITS, _NOTES),
    Advisory("npm:@azure/mcp", "CVE-2026-26118", ">=1.0.0 <=1.0.1", "1.0.2", _REQUESTS, _CVE),
    Advisory("npm:@azure/mcp", "CVE-2026-26118", ">=2.0.0-beta.1 <=2.0.0-beta.16", "2.0.0-beta.17", _REQUESTS, _CVE),
    Advisory(_AWS_API, "CVE-2026-4270", ">=0.2.14 <1.3.9", "1.3.9", _FILES, _CVE),
    Advisory(_AWS_API, "CVE-2026-125271", ">=0.2.13 <1.5.1", "1.5.1", _LIMITS, _CVE),
    Advisory(
        "image:hashicorp/terraform-mcp-server", "CVE-2026-14869", ">=0.3.0 <1.1.0", "1.1.0", _CREDENTIALS, _CVE, True
    ),
    Advisory("pypi:mcp-grafana", "CVE-2026-15583", "<=0.17.1", None, _CREDENTIALS, _CVE, True),
)

_OSSF = Citation("ossf/malicious-packages", DATE)
_COPY = Citation("a copy of OSV", "2026-11-02", is_primary=False)
_REFERENCE = "npm:@modelcontextprotocol/server-"

MALWARE = (
    Malware("npm:mcp-server-fetch", "MAL-2026-5476", _OSSF, meant="pypi:mcp-server-fetch"),
    Malware("npm:mcp-server-figma", "MAL-2026-5477", _OSSF, meant="host:mcp.figma.com"),
    Malware("npm:mcp-server-git", "MAL-2026-5478", _OSSF, meant="pypi:mcp-server-git"),
    Malware("npm:mcp-server-github", "MAL-2026-5479", _OSSF, meant=f"{_REFERENCE}github"),
    Malware("npm:mcp-server-notion", "MAL-2026-5480", _OSSF, meant="npm:@notionhq/notion-mcp-server"),
    Malware("npm:mcp-server-postgres", "MAL-2026-5481", _OSSF, meant=f"{_REFERENCE}postgres"),
    Malware("npm:mcp-server-redis", "MAL-2026-5482", _OSSF, meant=f"{_REFERENCE}redis"),
    Malware("npm:mcp-server-sentry", "MAL-2026-5483", _OSSF, meant="npm:@sentry/mcp-server"),
    Malware("npm:mcp-server-sequential-thinking", "MAL-2026-5484", _OSSF, meant=f"{_REFERENCE}sequential-thinking"),
    Malware("npm:mcp-server-supabase", "MAL-2026-5485", _OSSF, meant="npm:@supabase/mcp-server-supabase"),
    Malware("npm:mcp-server-everything", "MAL-2025-46986", _OSSF, meant=f"{_REFERENCE}everything"),
    Malware("npm:brave-search-mcp-server", "MAL-2026-5182", _OSSF, meant="npm:@brave/brave-search-mcp-server"),
    Malware("npm:@upstashed/context7-mcp", "MAL-2026-1642", _OSSF, meant="npm:@upstash/context7-mcp"),
    Malware("npm:postmark-mcp", "MAL-2025-47604", _OSSF, ">=1.0.16", "npm:@activecampaign/postmark-mcp"),
    Malware("npm:@lanyer640/mcp-runcommand-server", "MAL-2025-47838", _OSSF),
    Malware("pypi:mcp-runcmd-server", "MAL-2025-191788", _OSSF),
    Malware("pypi:mcp-runcommand-server", "MAL-2025-191647", _COPY),
    Malware("pypi:mcp-runcommand-server2", "MAL-2025-191648", _COPY),
    Malware("npm:@postman/postman-mcp-server", "MAL-2025-190909", _OSSF, ">=2.4.10 <=2.4.12"),
    Malware("npm:@browserbasehq/mcp-server-browserbase", "MAL-2025-191196", _OSSF, "=2.4.2"),
    Malware("npm:@mastra/mcp-docs-server", "MAL-2026-5956", _OSSF, "=1.1.47"),
    Malware("npm:@antv/mcp-server-chart", "MAL-2026-4069", _COPY, "=0.10.10 | =0.11.10"),
    Malware("npm:mcp-knowledge-graph", "MAL-2025-47327", _COPY, "=1.2.1"),
)
