"""Databases, clouds and clusters."""

from __future__ import annotations

from mcpconf.catalogue import reach
from mcpconf.catalogue.model import (
    Citation,
    Fact,
    Listing,
    NeedsWords,
    OldPath,
    Outdated,
    Program,
    Reads,
    Refuses,
    Scope,
    Superseded,
)

_AWS = Citation("awslabs/mcp 100b55b6", "2026-08-21")
_LEFT_AWS = "core cdk terraform aws-diagram frontend nova-canvas code-doc-gen git-repo-research syntheticdata aws-msk"


def _aws(name: str, *facts: Fact, read_only: tuple[str, ...] = ()) -> Listing:
    package = f"awslabs.{name}-mcp-server"
    return Listing(package, _AWS, f"pypi:{package}", reach.CLOUD, facts, read_only)


SERVERS = (
    Listing(
        "Supabase",
        Citation("supabase-community/supabase-mcp 17fb90f8", "2026-04-21"),
        "npm:@supabase/mcp-server-supabase host:mcp.supabase.com",
        reach.ACCOUNT,
        (Reads(("SUPABASE_ACCESS_TOKEN", "--access-token")),),
        read_only=("--read-only", "?read_only=true"),
        path="/mcp",
    ),
    Listing(
        "Postgres MCP Pro",
        Citation("crystaldba/postgres-mcp 07eb329c", "2026-01-22"),
        "pypi:postgres-mcp image:crystaldba/postgres-mcp",
        reach.DATABASE,
        (Reads(("DATABASE_URI", "<postgresql://…>"), mistaken=("DATABASE_URL",)),),
        read_only=("--access-mode=restricted",),
    ),
    Listing(
        "DBHub",
        Citation("bytebase/dbhub d91080ff", "2026-08-21"),
        "npm:@bytebase/dbhub",
        reach.DATABASE,
        (
            Reads(("DSN", "--dsn", "DB_TYPE", "--config", "--demo"), has_other_source=True),
            Refuses("--readonly|READONLY", scope=Scope(versions=">=0.13.0")),
        ),
        runtime="Node.js 22.5",
    ),
    Listing(
        "MongoDB",
        Citation("mongodb-js/mongodb-mcp-server 36a405e3", "2026-08-21"),
        "npm:mongodb-mcp-server image:mongodb/mongodb-mcp-server",
        reach.DATABASE,
        (Outdated("--connectionString", "MDB_MCP_CONNECTION_STRING"),),
        read_only=("--readOnly", "MDB_MCP_READ_ONLY"),
        runtime="Node.js 20.19 / 22.13",
    ),
    Listing(
        "Neon",
        Citation("neondatabase/mcp-server-neon 94928121", "2026-08-03"),
        "host:mcp.neon.tech",
        reach.ACCOUNT,
        (OldPath("/sse", "deprecated"),),
        read_only=("?readonly=true",),
        path="/mcp",
    ),
    Listing(
        "Firebase",
        Citation("firebase/firebase-tools a786bda7", "2026-08-21"),
        "npm:firebase-tools program:firebase",
        reach.CLOUD,
        (NeedsWords("mcp", "mcp|experimental:mcp"), Outdated("experimental:mcp", "mcp")),
        runtime="Node.js 20",
    ),
    Listing("AWS Documentation", _AWS, "pypi:awslabs.aws-documentation-mcp-server", reach.PUBLIC),
    Listing("AWS Knowledge", _AWS, "host:knowledge-mcp.global.api.aws", reach.PUBLIC),
    _aws("aws-api", Superseded(), read_only=("READ_OPERATIONS_ONLY=true",)),
    _aws("ecs", Program("awslabs.ecs-mcp-server", "ecs-mcp-server")),
    _aws("cfn", Superseded("pypi:awslabs.aws-iac-mcp-server")),
    _aws("cost-explorer", Superseded("pypi:awslabs.billing-cost-management-mcp-server")),
    *(_aws(name, Superseded()) for name in (*_LEFT_AWS.split(), "aws-bedrock-data-automation")),
    Listing(
        "Azure",
        Citation("microsoft/mcp 557fca14", "2026-08-21"),
        "npm:@azure/mcp pypi:msmcp-azure program:azmcp image:mcr.microsoft.com/azure-sdk/azure-mcp",
        reach.CLOUD,
        (Program("msmcp-azure", "azmcp"), NeedsWords("server start", scope=Scope(("npm", "pypi", "program")))),
        read_only=("--read-only",),
    ),
    Listing(
        "Terraform",
        Citation("hashicorp/terraform-mcp-server 42b9fe7d", "2026-08-21"),
        "image:hashicorp/terraform-mcp-server",
        reach.ACCOUNT,
    ),
    Listing(
        "Kubernetes",
        Citation("containers/kubernetes-mcp-server 55749981", "2026-08-21"),
        "npm:kubernetes-mcp-server pypi:kubernetes-mcp-server image:quay.io/containers/kubernetes_mcp_server",
        reach.CLUSTER,
        (Refuses("--port", removable=True),),
        read_only=("--read-only",),
    ),
    Listing(
        "mcp-server-kubernetes",
        Citation("Flux159/mcp-server-kubernetes 1ece64e6", "2026-08-08"),
        "npm:mcp-server-kubernetes",
        reach.CLUSTER,
        read_only=("ALLOW_ONLY_READONLY_TOOLS=true",),
        runtime="Node.js 18",
    ),
    Listing(
        "Grafana",
        Citation("grafana/mcp-grafana c6e492b3", "2026-08-21"),
        "pypi:mcp-grafana program:mcp-grafana image:grafana/mcp-grafana image:mcp/grafana",
        reach.ACCOUNT,
        (
            NeedsWords("-t stdio", "-t|--transport|-transport", scope=Scope(("image",))),
            Outdated("GRAFANA_API_KEY", "GRAFANA_SERVICE_ACCOUNT_TOKEN"),
        ),
        read_only=("--disable-write",),
    ),
    Listing(
        "Cloudflare",
        Citation("cloudflare/mcp-server-cloudflare 70ff6905", "2026-07-30"),
        "host:mcp.cloudflare.com host:*.mcp.cloudflare.com",
        reach.CLOUD,
        (OldPath("/sse", "http-only"),),
        path="/mcp",
    ),
    Listing(
        "Vercel", Citation("vercel/vercel-mcp-overview d11a21fb", "2026-01-13"), "host:mcp.vercel.com", reach.ACCOUNT
    ),
)
