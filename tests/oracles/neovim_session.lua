-- Uses both servers as a person would, and writes what Neovim shows to seen.json.
local seen = {}

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), 'no ' .. what)
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true)
end

local function wait_for_diagnostics(count)
  wait(count .. ' diagnostics', function() return #vim.diagnostic.get(0) == count end)
  return vim.diagnostic.get(0)[1]
end

local function colour_at(line, column)
  local function tokens() return vim.lsp.semantic_tokens.get_at_pos(0, line, column) or {} end
  wait('colour', function() return #tokens() > 0 end)
  return tokens()[1].type
end

local function use_the_language()
  vim.cmd.edit('build.jobs')
  local mistake = wait_for_diagnostics(1)
  seen.error = { mistake.lnum, mistake.col, mistake.message }
  vim.api.nvim_win_set_cursor(0, { mistake.lnum + 1, mistake.col })
  vim.lsp.buf.code_action({ apply = true })
  wait_for_diagnostics(0)
  seen.fixed = lines()[2]
  seen.colours = { colour_at(0, 0), colour_at(1, 7) }

  vim.lsp.buf.document_symbol({ on_list = function(list) seen.outline = list.items[1].text end })
  wait('outline', function() return seen.outline end)

  vim.fn.search('build;')
  vim.lsp.buf.definition()
  wait('definition', function() return vim.fn.line('.') == 1 end)
  seen.name_column = vim.fn.col('.')

  vim.wo.foldexpr = 'v:lua.vim.lsp.foldexpr()'
  vim.wo.foldmethod = 'expr'
  wait('fold', function() return vim.fn.foldlevel(2) == 1 end)

  local position = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 2, character = 0 } }
  local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', position, 60000))
  seen.completions = vim.tbl_map(function(item) return item.label end, answer.result)

  vim.api.nvim_buf_set_lines(0, 2, 2, true, { '  wait;' })
  wait('error', function() return #vim.diagnostic.get(0) > 0 end)
  vim.fn.writefile({ "step : 'wait' ';'" }, 'jobs.plyx', 'a')
  wait_for_diagnostics(0)
end

local function edit_a_grammar()
  vim.cmd.edit('more.plyx')
  seen.conflict = wait_for_diagnostics(1).message
  vim.fn.search('STRING')
  vim.lsp.buf.rename('TEXT')
  wait('renaming', function() return lines()[3]:find('TEXT') end)
  vim.lsp.buf.definition()
  wait('jump', function() return vim.fn.expand('%:t') == 'jobs.plyx' end)
  seen.definition = vim.api.nvim_get_current_line()
end

local ok, failure = pcall(function()
  use_the_language()
  edit_a_grammar()
end)
seen.failure = not ok and failure or nil
vim.fn.writefile({ vim.json.encode(seen) }, 'seen.json')
vim.cmd('qall!')
