-- Does what a user would with g.betza, and fails if Neovim does not show what it should.

local function await(what, holds)
  assert(vim.wait(60000, holds, 10), what)
end

local function finding(code)
  return vim.tbl_filter(function(it) return it.code == code end, vim.diagnostic.get(0))[1]
end

local function lines(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function session()
  await("a finding", function() return finding("unknown-name") end)
  local found = finding("unknown-name")
  assert(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) == "rokk", "its place")

  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.ui.select = function(items, _, choose) choose(items[1]) end
  vim.lsp.buf.code_action()
  await("the cure", function() return lines(0):find("= rook") and not finding("unknown-name") end)

  local format = vim.lsp.buf.format or vim.lsp.buf.formatting
  format({ async = true })
  await("the layout", function() return not lines(0):find("  ") end)

  vim.cmd("normal 3G$K")
  await("a hover", function()
    local window = vim.api.nvim_list_wins()[2]
    local shown = window and lines(vim.api.nvim_win_get_buf(window)) or ""
    return shown:find("Slides any distance orthogonally.", 1, true) and shown:find("*  @  *", 1, true)
  end)
  vim.api.nvim_win_close(vim.api.nvim_list_wins()[2], true)

  vim.fn.append(3, "royal kin")
  local at = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 3, character = 9 } }
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", at, 60000))
  local king = vim.tbl_filter(function(it) return it.label == "king" end, answer.result)[1]
  vim.lsp.util.apply_text_edits({ king.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
  vim.cmd("write")

  vim.cmd("normal 4G$gd")
  await("a definition", function() return vim.fn.getline("."):find("^piece K king") end)

  vim.cmd("edit variants.ini")
  await("a finding in variants.ini", function() return finding("unknown-key") end)
end

local passed, fault = pcall(session)
io.stderr:write(passed and "" or fault .. "\n")
vim.cmd(passed and "qall!" or "cquit")
