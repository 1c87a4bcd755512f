"""The language server. It needs the extra `mcpconf[lsp]`, and the page leaves it out."""
