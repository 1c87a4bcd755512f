- id: mcpconf
  name: mcpconf
  description: Check that MCP client config files can be read by their apps.
  entry: mcpconf check --brief
  language: python
  files: |-
    (?ix)(^|/)(
      [^/]*\.code-workspace
      | \.agent/mcp_config\.json
      | \.agents/mcp_config\.json
      | \.amp/settings\.json
      | \.amp/settings\.jsonc
      | \.augment/settings\.json
      | \.augment/settings\.local\.json
      | \.claude-plugin/plugin\.json
      | \.claude\.json
      | \.claude/settings\.json
      | \.claude/settings\.local\.json
      | \.codex/config\.json
      | \.codex/config\.toml
      | \.continue/config\.yaml
      | \.continue/mcpservers/[^/]*\.json
      | \.continue/mcpservers/[^/]*\.yaml
      | \.continue/mcpservers/[^/]*\.yml
      | \.crush\.json
      | \.devcontainer\.json
      | \.devin/mcp_config\.json
      | \.devin/mcp_config\.local\.json
      | \.gemini/config/mcp_config\.json
      | \.gemini/settings\.json
      | \.gemini/settings\.local\.json
      | \.hermes/config\.yaml
      | \.hermes/profiles/[^/]*/config\.yaml
      | \.kiro/agents/[^/]*\.json
      | \.mcp\.json
      | \.qwen/settings\.json
      | \.vibe/config\.toml
      | \.vscode/settings\.json
      | \.windsurf/mcp_config\.json
      | \.zed/settings\.json
      | _agent/mcp_config\.json
      | _agents/mcp_config\.json
      | amp/settings\.json
      | amp/settings\.jsonc
      | ampcode/managed-settings\.json
      | antigravity/mcp_config\.json
      | augment/settings\.json
      | claude_desktop_config\.json
      | cline_mcp_settings\.json
      | code/user/settings\.json
      | codex/managed_config\.toml
      | codingassistant/codex/config\.toml
      | crush\.json
      | devcontainer\.json
      | devin/mcp_config\.json
      | etc/codex/config\.toml
      | gemini-cli/settings\.json
      | gemini-extension\.json
      | geminicli/settings\.json
      | goose/config\.yaml
      | goose/config/config\.yaml
      | hermes/config\.yaml
      | kilo\.json
      | kilo\.jsonc
      | librechat\.yaml
      | managed-mcp\.json
      | mcp-config\.json
      | mcp\.json
      | mcp_settings\.json
      | openai/codex/config\.toml
      | opencode\.json
      | opencode\.jsonc
      | opencode/config\.json
      | qwen-code/settings\.json
      | qwencode/settings\.json
      | windsurf/mcp_config\.json
      | zed/settings\.json
    )$
- id: mcpconf-docs
  name: mcpconf (install docs)
  description: Check the MCP config blocks, install commands and install links in Markdown files.
  entry: mcpconf check
  language: python
  files: (?i)\.mdx?$
