- id: mcpconf
  name: mcpconf
  description: Check that MCP client config files can be read by their apps.
  entry: mcpconf check --brief
  language: python
  files: |-
    (?x)(^|/)(
      \.?mcp\.json | mcp[-_]config(\.local)?\.json | (cline_)?mcp_settings\.json | claude_desktop_config\.json
      | opencode\.jsonc? | \.(gemini|zed)/settings\.json | \.codex/config\.toml | goose/config\.yaml
      | \.continue/(config\.yaml|mcpServers/[^/]+\.(json|ya?ml))
    )$
