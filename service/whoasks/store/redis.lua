-- The operations of backend.py in Redis. operations.py is the same in SQL.
--
-- KEYS[1] is the format marker. ARGV: the operation, its arguments as JSON, a random name in case
-- the store is new, and a time that replaces Redis's own in tests.
--
-- Redis cannot undo half a script. So an operation only reads, and queues its writes; they run at
-- the end, once nothing can refuse them. It follows that an operation writes each row only once.

local FORMAT, PREFIX = 1, '{whoasks}:1:'
local HOUR, DAY, LONGEST_WINDOW, MARKS_KEPT, BURST_CALLS = 3600, 86400, 512, 200, 200

local format = redis.call('GET', KEYS[1])
if format and format ~= tostring(FORMAT) then
  return redis.error_reply('NEWERFORMAT ' .. format)
end

local now = tonumber(ARGV[4])
if not now then
  local time = redis.call('TIME')
  now = time[1] + time[2] / 1e6
end
local today = math.floor(now / DAY)

local writes = {}
local function write(command, key, ...) writes[#writes + 1] = {command, PREFIX .. key, ...} end
local function read(command, key, ...) return redis.call(command, PREFIX .. key, ...) end

local function int(n) return string.format('%d', n) end
local function real(n) return string.format('%.17g', n) end
local function millis_until(time) return int(math.max(1, math.ceil((time - now) * 1000))) end

local function get(sheet, row) return read('HGET', sheet, row) or '' end
local function text(sheet) return table.concat(read('HGETALL', sheet), '\n') end
local function entries(packed) return string.gmatch(packed, ' ([^ =]*)=(%d+)') end
local function bucket_sheet(width) return 'bucket:' .. int(width) .. ':' .. int(now / width) end

local function numbers(row)
  local a, b, c = string.match(get('meta', row), '(%S+) (%S+) (%S+)')
  return tonumber(a) or 0, tonumber(b) or 0, tonumber(c) or 0
end

local function set_numbers(row, a, b, c)
  write('HSET', 'meta', row, real(a) .. ' ' .. real(b) .. ' ' .. real(c))
end

local function sum(packed, more)
  if packed == '' then return more end
  for name, n in entries(more) do
    local _, equals = string.find(packed, ' ' .. name .. '=', 1, true)
    if equals then
      local old = string.match(packed, '^%d+', equals + 1)
      packed = packed:sub(1, equals) .. int(old + n) .. packed:sub(equals + #old + 1)
    else
      packed = packed .. ' ' .. name .. '=' .. n
    end
  end
  return packed
end

local function excess(packed, other)
  if other == '' then return packed end
  local held, more = {}, {}
  for name, n in entries(other) do held[name] = n end
  for name, n in entries(packed) do
    local lacking = n - (held[name] or 0)
    if lacking > 0 then more[#more + 1] = ' ' .. name .. '=' .. int(lacking) end
  end
  return table.concat(more)
end

local function add(sheet, rows, expires)
  if not next(rows) then return end
  for row, more in pairs(rows) do write('HSET', sheet, row, sum(get(sheet, row), more)) end
  if read('EXISTS', sheet) == 0 then
    write('ZREMRANGEBYSCORE', 'sheets', '-inf', real(now))
    write('ZADD', 'sheets', expires > 0 and int(expires) or 'inf', sheet)
    if expires > 0 then write('PEXPIRE', sheet, millis_until(expires)) end
  end
end

local function name_series(series)
  for id, name in pairs(series) do write('HSETNX', 'series', id, name) end
end

local function spent_row(day) return 'spent:' .. int(day % 3) end

local function spent_on(day)
  local held, calls, tokens = numbers(spent_row(day))
  if held == day then return calls, tokens end
  return 0, 0
end

local function refund(refunds)
  if #refunds == 0 then return end
  local time, pace_calls, pace_tokens = numbers('pace')
  for _, item in ipairs(refunds) do
    local day, calls, tokens = unpack(item)
    local spent_calls, spent_tokens = spent_on(day)
    if spent_calls + spent_tokens > 0 then
      set_numbers(
        spent_row(day), day, math.max(0, spent_calls - calls), math.max(0, spent_tokens - tokens))
      pace_calls, pace_tokens = math.max(0, pace_calls - calls), math.max(0, pace_tokens - tokens)
    end
  end
  set_numbers('pace', time, pace_calls, pace_tokens)
end

-- Each pair has a key of its own, so that Redis deletes it on time with no help from us.
local function keep_evidence(id, evidence)
  local lists = {}
  for i, item in ipairs(evidence) do
    local list, key = 'evidence:' .. item.series, 'pair:' .. id .. ':' .. i
    local keys = lists[list] or read('LRANGE', list, 0, -1)
    local expires = now + item.seconds
    lists[list] = keys
    table.insert(keys, 1, key)
    write('SET', key, real(expires) .. ' ' .. real(now) .. ' ' .. item.pair,
      'PX', millis_until(expires))
    write('LPUSH', list, key)
    while #keys > item.keep do write('DEL', table.remove(keys)) end
    write('LTRIM', list, 0, int(item.keep - 1))
    write('PEXPIRE', list, millis_until(expires), 'NX')
    write('PEXPIRE', list, millis_until(expires), 'GT')
  end
end

local operations = {}

function operations.look(a)
  local reply = {real(now), text('meta'), '', a.width > 0 and text(bucket_sheet(a.width)) or ''}
  if a.index then
    reply[3] = table.concat(read('ZRANGEBYSCORE', 'sheets', '(' .. real(now), 'inf'), '\n')
  end
  for _, name in ipairs(a.names) do reply[#reply + 1] = text(name) end
  return reply
end

function operations.get(a) return {real(now), get(a.sheet, a.row)} end

function operations.evidence(a)
  local reply = {}
  for _, key in ipairs(read('LRANGE', 'evidence:' .. a.series, 0, -1)) do
    local expires, rest = string.match(read('GET', key) or '', '^(%S+) (.*)')
    if expires and tonumber(expires) > now then reply[#reply + 1] = rest end
  end
  return reply
end

function operations.swap(a)
  if get(a.sheet, a.row) ~= a.old then return {} end
  write('HSET', a.sheet, a.row, a.new)
  return {'swapped'}
end

function operations.pause(a)
  write('HSET', 'meta', 'paused', a.reason)
  return {}
end

-- budget.py explains the pacing.
function operations.reserve(a)
  if get('meta', 'paused') ~= '' then return {'paused'} end
  for _, cap in ipairs(a.caps) do
    local key, limit, reason = unpack(cap)
    if tonumber(read('GET', key .. ':' .. today) or 0) >= limit then return {reason} end
  end
  local calls, tokens = spent_on(today)
  calls, tokens = calls + a.cost[1], tokens + a.cost[2]
  if calls > a.budget[1] or tokens > a.budget[2] then return {'budget'} end

  local time, pace_calls, pace_tokens = numbers('pace')
  local levels, days = {pace_calls, pace_tokens}, math.max(0, now - time) / DAY
  for i, per_call in ipairs({1, tokens / math.max(1, calls)}) do
    local burst = math.max(a.budget[i] / 24, BURST_CALLS * per_call)
    local level = math.max(0, math.min(levels[i], burst) - days * a.budget[i])
    local needed = math.max(a.cost[i], math.min(a.headroom * per_call, burst))
    if a.budget[i] > burst and level + needed > burst + 1e-6 then return {'paced'} end
    levels[i] = level + a.cost[i]
  end

  set_numbers(spent_row(today), today, calls, tokens)
  set_numbers('pace', now, levels[1], levels[2])
  for _, cap in ipairs(a.caps) do
    write('INCR', cap[1] .. ':' .. today)
    write('PEXPIRE', cap[1] .. ':' .. today, millis_until((today + 1) * DAY))
  end
  return {int(today)}
end

function operations.record(a)
  if read('EXISTS', 'record:' .. a.id) == 1 then return {} end
  write('SET', 'record:' .. a.id, 1, 'EX', DAY)
  name_series(a.series)
  if next(a.counts) then
    local expires = (math.floor(now / a.width) + 1 + LONGEST_WINDOW) * a.width
    add(bucket_sheet(a.width), a.counts, expires)
    add('day:' .. today, a.counts, 0)
    add('whole', a.counts, 0)
    write('HINCRBY', 'meta', 'total', int(a.total))
    write('HINCRBY', 'meta', 'total:' .. int(a.width), int(a.total))
    write('HSET', 'meta', 'last_probe', real(now))
  end
  add('breakdowns', a.breakdowns, 0)
  if a.coverage ~= '' then
    add('coverage:' .. today, {[int(math.floor(now / HOUR) * HOUR)] = a.coverage}, 0)
  end
  keep_evidence(a.id, a.evidence)
  refund(a.refunds)
  return {}
end

function operations.register(a)
  local millis, others, known = math.floor(now * 1000), {}, false
  local entry = ' ' .. a.name .. '=' .. int(millis)
  for name, seen in entries(get('rosters', a.roster)) do
    if millis - seen < a.idle * 1000 then
      if name == a.name then known = true else others[#others + 1] = ' ' .. name .. '=' .. seen end
    end
  end
  if not known then
    if #others >= a.limit then return {} end
    local marks = {}
    for mark in string.gmatch(get('marks', a.roster) .. entry, ' %S+') do
      marks[#marks + 1] = mark
    end
    write('HSET', 'marks', a.roster, table.concat(marks, '', math.max(1, #marks - MARKS_KEPT + 1)))
  end
  write('HSET', 'rosters', a.roster, table.concat(others) .. entry)
  return {'enrolled'}
end

function operations.merge(a)
  name_series(a.series)
  local added = 0
  for _, part in ipairs(a.parts) do
    local more = {}
    for row, packed in pairs(part.rows) do
      local lacking = excess(packed, get(part.share, row))
      if lacking ~= '' then more[row], added = lacking, added + 1 end
    end
    add(part.share, more, part.expires)
    add(part.sheet, more, part.expires)
  end
  if added > 0 then
    local generation = tonumber(get('meta', 'generation')) or 0
    write('HSET', 'meta', 'generation', int(math.max(generation + 1, now * 1000)))
  end
  return {int(added)}
end

function operations.erase()
  local count = 0
  for _, series in ipairs(read('HKEYS', 'series')) do
    local keys = read('LRANGE', 'evidence:' .. series, 0, -1)
    if #keys > 0 then
      count = count + #operations.evidence({series = series})
      for _, key in ipairs(keys) do write('DEL', key) end
      write('DEL', 'evidence:' .. series)
    end
  end
  return {int(count)}
end

local reply = operations[ARGV[1]](cjson.decode(ARGV[2]))

if #writes > 0 then
  if get('meta', 'origin') == '' then
    write('HSET', 'meta', 'origin', ARGV[3], 'generation', int(now * 1000))
  end
  if not format then table.insert(writes, 1, {'SET', KEYS[1], FORMAT}) end
  local allowed = {}
  for _, command in ipairs(writes) do
    local name = command[1]
    allowed[name] = allowed[name] or redis.acl_check_cmd(unpack(command))
    if not allowed[name] then return redis.error_reply('NOPERM this user may not run ' .. name) end
  end
  for _, command in ipairs(writes) do redis.call(unpack(command)) end
end
return reply
