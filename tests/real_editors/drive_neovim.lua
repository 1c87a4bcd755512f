-- Opens the config, reads a finding and its hover, applies its fix and asks for completion.
local seen = {}

local function mistakes()
  return vim.tbl_filter(function(found) return found.code == "trailing-comma" end, vim.diagnostic.get(0))
end

local function ask(method)
  local client = vim.lsp.get_clients({ name = "mcpconf" })[1]
  return client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 30000, 0).result
end

vim.cmd("filetype on")
vim.cmd.edit(".mcp.json")
assert(vim.wait(60000, function() return #mistakes() > 0 end), "no finding came")
local found = mistakes()[1]
seen.underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
seen.hover = ask("textDocument/hover").contents.value
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
assert(vim.wait(60000, function() return vim.bo.modified and #mistakes() == 0 end), "the finding stayed")
seen.fixed = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") .. "\n"

vim.fn.search("{ ", "be")
seen.proposed = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion"))
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
