"""Code, its hosting and its tools."""

from __future__ import annotations

from mcpconf.catalogue import reach
from mcpconf.catalogue.model import Citation, Listing, NeedsWords, OldPath, Outdated, Program, Reads, Refuses, Scope

SERVERS = (
    Listing(
        "GitHub",
        Citation("github/github-mcp-server 64a49f34", "2026-08-20"),
        "image:ghcr.io/github/github-mcp-server program:github-mcp-server host:api.githubcopilot.com",
        reach.ACCOUNT,
        (
            NeedsWords("stdio", "stdio|http", scope=Scope(("program",))),
            # Any argument replaces the image's own `stdio`.
            NeedsWords("stdio", "stdio|http", scope=Scope(("image",), when="*")),
            Reads(("GITHUB_PERSONAL_ACCESS_TOKEN",), required=False, mistaken=("GITHUB_TOKEN",)),
        ),
        read_only=("--read-only", "GITHUB_READ_ONLY", "/readonly"),
        path="/mcp/",
    ),
    Listing(
        "mcp-gitlab",
        Citation("zereight/gitlab-mcp 32c5df77", "2026-08-23"),
        "npm:@zereight/mcp-gitlab",
        reach.ACCOUNT,
        (
            Reads(
                (
                    *("GITLAB_PERSONAL_ACCESS_TOKEN", "--token", "GITLAB_JOB_TOKEN", "--job-token"),
                    *("GITLAB_AUTH_COOKIE_PATH", "--cookie-path", "GITLAB_USE_OAUTH", "--use-oauth"),
                    *("REMOTE_AUTHORIZATION", "--remote-auth", "GITLAB_MCP_OAUTH", "--mcp-oauth"),
                )
            ),
        ),
        read_only=("GITLAB_READ_ONLY_MODE=true",),
        runtime="Node.js 18",
    ),
    Listing(
        "Serena",
        Citation("oraios/serena 7fcbca7e", "2026-08-20"),
        "pypi:serena-agent git:github.com/oraios/serena program:serena program:serena-agent",
        reach.SHELL,
        (
            Program("serena-mcp-server", "serena start-mcp-server", Scope(versions=">=1.1.0")),
            NeedsWords("start-mcp-server", instead_of=("serena-mcp-server", "mcp-server", "mcp")),
            Refuses("--project-from-cwd", scope=Scope(when="--project")),
            Outdated("ide-assistant", "claude-code"),
        ),
    ),
    Listing(
        "Task Master",
        Citation("eyaltoledano/claude-task-master c0c98d36", "2026-04-23"),
        "npm:task-master-ai program:task-master-mcp",
        reach.PROJECT,
        runtime="Node.js 20",
    ),
    Listing(
        "shadcn",
        Citation("shadcn-ui/ui 1773ecfe", "2026-08-21"),
        "npm:shadcn",
        reach.PUBLIC,
        (NeedsWords("mcp", instead_of=("registry:mcp",), scope=Scope(versions="latest")),),
        runtime="Node.js 20.18.1",
    ),
    Listing(
        "Next DevTools",
        Citation("vercel/next-devtools-mcp fd4524da", "2026-06-25"),
        "npm:next-devtools-mcp",
        reach.PROJECT,
        runtime="Node.js 20.19",
    ),
    Listing(
        "XcodeBuildMCP",
        Citation("cameroncooke/XcodeBuildMCP 67a7d800", "2026-02-21"),
        "npm:xcodebuildmcp",
        reach.PROJECT,
        (NeedsWords("mcp", scope=Scope(versions=">=2.0.0")),),
        runtime="Node.js 18",
    ),
    Listing("Dart", Citation("dart-lang/ai 33fcb661", "2026-08-21"), "program:dart+mcp-server", reach.PROJECT),
    Listing(
        "Laravel Boost", Citation("laravel/boost 8d8cb703", "2026-08-21"), "program:artisan+boost:mcp", reach.DATABASE
    ),
    Listing(
        "Repomix",
        Citation("yamadashy/repomix ffe1f0cf", "2026-08-08"),
        "npm:repomix program:repomix",
        reach.FILES,
        (NeedsWords("--mcp", instead_of=("mcp",)),),
        runtime="Node.js 22",
    ),
    Listing(
        "Snyk",
        Citation("snyk/studio-mcp 25eb9796", "2026-06-23"),
        "npm:snyk program:snyk",
        reach.ACCOUNT,
        (NeedsWords("mcp"), NeedsWords("-t stdio", "-t|--transport", scope=Scope(when="mcp"))),
    ),
    Listing(
        "SonarQube",
        Citation("SonarSource/sonarqube-mcp-server b9c734cc", "2026-08-18"),
        "image:mcp/sonarqube image:sonarsource/sonarqube-mcp",
        reach.ACCOUNT,
        (
            Reads(("SONARQUBE_TOKEN",), mistaken=("SONAR_TOKEN",)),
            Reads(("SONARQUBE_URL", "SONARQUBE_ORG"), mistaken=("SONAR_HOST_URL",)),
        ),
        read_only=("SONARQUBE_READ_ONLY",),
    ),
    Listing(
        "Sentry",
        Citation("getsentry/sentry-mcp 4a109327", "2026-08-18"),
        "npm:@sentry/mcp-server host:mcp.sentry.dev",
        reach.ACCOUNT,
        (
            Reads(("SENTRY_ACCESS_TOKEN", "--access-token"), mistaken=("SENTRY_AUTH_TOKEN",), has_other_source=True),
            OldPath("/sse", "removed"),
        ),
        path="/mcp",
        runtime="Node.js 22.13",
    ),
    Listing(
        "Postman",
        Citation("postmanlabs/postman-mcp-server e1191a57", "2026-07-24"),
        "npm:@postman/postman-mcp-server host:mcp.postman.com host:mcp.eu.postman.com",
        reach.ACCOUNT,
        (Reads(("POSTMAN_API_KEY",)),),
        path="/minimal",
        runtime="Node.js 20",
    ),
    Listing(
        "Desktop Commander",
        Citation("wonderwhy-er/DesktopCommanderMCP 1eccc8b0", "2026-07-21"),
        "npm:@wonderwhy-er/desktop-commander",
        reach.SHELL,
        (Refuses("setup|remove|remote", removable=True),),
        runtime="Node.js 18",
    ),
    Listing(
        "Azure DevOps",
        Citation("microsoft/azure-devops-mcp 7ecd6f77", "2026-08-19"),
        "npm:@azure-devops/mcp host:mcp.dev.azure.com",
        reach.ACCOUNT,
        (Reads(("<organization>",)),),
        runtime="Node.js 20",
    ),
    Listing(
        "Docker MCP Gateway",
        Citation("docker/mcp-gateway 2bd20fe8", "2026-07-23"),
        "program:docker+mcp",
        reach.OTHER_SERVERS,
        (NeedsWords("gateway run"),),
    ),
)
