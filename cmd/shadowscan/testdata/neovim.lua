-- Works on the pottery's files as a user would, and fails at the first step that does not answer.
---@param what string
---@param holds fun(): boolean
local function await(what, holds)
  assert(vim.wait(120000, holds, 10), "no " .. what)
end

---@param name string
---@return integer
local function edit(name)
  vim.cmd.edit(name)
  await("server in " .. name, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  return vim.api.nvim_get_current_buf()
end

---@param text string
---@return boolean
local function holds(text)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true)):find(text, 1, true) ~= nil
end

vim.cmd("filetype on")
local report = edit("report.py")
vim.fn.search("glaze")
vim.lsp.buf.definition()
await("definition", function() return vim.fn.expand("%:t") == "001.sql" and vim.fn.expand("<cword>") == "glaze" end)

edit("migrations/002.sql")
vim.api.nvim_buf_set_lines(0, 0, -1, true, { "ALTER TABLE pots RENAME COLUMN glaze TO finish;" })
await("diagnostic", function() return #vim.diagnostic.get(report) == 1 end)
local found = vim.diagnostic.get(report)[1]
assert(vim.api.nvim_buf_get_text(report, found.lnum, found.col, found.end_lnum, found.end_col, {})[1] == "glaze")

vim.cmd.buffer(report)
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await("quick fix", function() return holds("SELECT finish") end)
await("end of the diagnostic", function() return #vim.diagnostic.get(report) == 0 end)

vim.fn.search("POT_DB")
vim.lsp.buf.rename("JAR_DB")
await("rename", function() return holds("JAR_DB") end)
vim.cmd("wall")
