-- The operations of backend.py in Redis. operations.py is the same in SQL.
--
-- KEYS[1] is the format marker. ARGV: the operation, its arguments as JSON, a random name in case
-- the store is new, and a time that replaces Redis's own in tests.
--
-- Redis cannot undo half a script. So an operation only reads, and queues its writes; they run at
-- the end, once nothing can refuse them. It follows that an operation writes each row only once.

local FORMAT, PREFIX = 1, '{whoasks}:1:'
local HOUR, DAY, LONGEST_WINDOW, MARKS_KEPT = 3600, 86400, 512, 200
local UNITS, SMALLEST_BURST = {'calls', 'tokens', 'money'}, {200, 50000, 0}
local SMALLEST_PART, CATCH_UP, TOP_SCORE, MOST_WAITING = 0.1, 3, 20, 200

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

local function unpacked(packed)
  local counts = {}
  for name, n in entries(packed) do counts[name] = tonumber(n) end
  return counts
end

local function pack(counts)
  local parts = {}
  for name, n in pairs(counts) do
    if n > 0 then parts[#parts + 1] = ' ' .. name .. '=' .. int(n) end
  end
  return table.concat(parts)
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
    write('ZADD', 'sheets', expires > 0 and int(expires) or 'inf', sheet)
  end
end

-- Buckets have no time to live, or a clock that is wrong for a moment would delete them all.
-- Expired ones go only once a window of newer ones exists.
local function drop_old_buckets(width)
  local own, newer = 'bucket:' .. int(width) .. ':', 0
  for _, name in ipairs(read('ZREVRANGEBYSCORE', 'sheets', '(inf', '-inf')) do
    if name:sub(1, #own) == own then newer = newer + 1 end
    if newer == LONGEST_WINDOW then
      local last = real(math.min(now, tonumber(read('ZSCORE', 'sheets', name))))
      for _, old in ipairs(read('ZRANGEBYSCORE', 'sheets', '-inf', last)) do write('DEL', old) end
      return write('ZREMRANGEBYSCORE', 'sheets', '-inf', last)
    end
  end
end

local function name_series(series)
  for id, name in pairs(series) do write('HSETNX', 'series', id, name) end
end

-- The budget. budget.py explains it. A cost is {calls, tokens, money}, and a payer {app, share}.

local function slot(day)
  local turn = int(day % 3)
  return numbers('spent:' .. turn) == day and turn or turn .. ':aside'
end

local function app_counts(day)
  local counts = unpacked(get('meta', 'apps:' .. slot(day)))
  return counts.day == day and counts or {day = day}
end

local function spent_on(day)
  local held, calls, tokens = numbers('spent:' .. slot(day))
  if held ~= day then return {0, 0, 0} end
  local money = 0
  for name, n in pairs(app_counts(day)) do
    if name:sub(1, 6) == 'money:' then money = money + n end
  end
  return {calls, tokens, money}
end

local function add_spent(day, spent, app, cost)
  local counts = app_counts(day)
  for i, unit in ipairs(UNITS) do
    counts[unit .. ':' .. app] = (counts[unit .. ':' .. app] or 0) + cost[i]
  end
  local calls, tokens = math.max(0, spent[1] + cost[1]), math.max(0, spent[2] + cost[2])
  local apps_row, spent_row = 'apps:' .. int(day % 3), 'spent:' .. int(day % 3)
  if get('meta', spent_row) ~= '' and numbers(spent_row) ~= day then
    write('HSET', 'meta', apps_row .. ':aside', get('meta', apps_row),
      spent_row .. ':aside', get('meta', spent_row))
  end
  write('HSET', 'meta', apps_row, pack(counts),
    spent_row, int(day) .. ' ' .. int(calls) .. ' ' .. int(tokens))
end

local function stored_bucket(i)
  local time, limit, rest = string.match(get('meta', 'pace:' .. UNITS[i]), '^(%S+) (%S+)(.*)')
  if not time then return nil end
  local bucket = {time = tonumber(time), limit = tonumber(limit), levels = {}, shares = {}}
  for app, share, level in string.gmatch(rest, ' (%S+) (%S+) (%S+)') do
    bucket.shares[app], bucket.levels[app] = tonumber(share), tonumber(level)
  end
  return bucket
end

local function earlier_bucket(i, app)
  local time, calls, tokens = numbers('pace')
  return {time = time, limit = 0, levels = {[app] = ({calls, tokens, 0})[i]}, shares = {[app] = 1}}
end

local function drain(bucket, limit, left, burst)
  local levels, shares, apps, all_shares = bucket.levels, bucket.shares, {}, 0
  for app, level in pairs(levels) do
    if limit ~= bucket.limit then levels[app] = math.min(level, burst) end
    apps[#apps + 1] = app
  end
  local elapsed, to_midnight = math.abs(now - bucket.time), DAY - now % DAY
  local amount = math.min(left * elapsed / (elapsed + to_midnight), CATCH_UP * limit * elapsed / DAY)
  table.sort(apps, function(one, other)
    local a, b = levels[one] / shares[one], levels[other] / shares[other]
    return a < b or (a == b and one < other)
  end)
  for _, app in ipairs(apps) do all_shares = all_shares + shares[app] end
  for _, app in ipairs(apps) do
    local drained = math.min(levels[app], amount * shares[app] / all_shares)
    levels[app] = levels[app] - drained
    amount, all_shares = amount - drained, all_shares - shares[app]
  end
  bucket.time, bucket.limit = now, limit
end

local function add_to_buckets(buckets, payer, cost)
  local app, share = unpack(payer)
  for i, bucket in pairs(buckets) do
    bucket.levels[app], bucket.shares[app] = (bucket.levels[app] or 0) + cost[i], share
    local words = {real(bucket.time), real(bucket.limit)}
    for name, level in pairs(bucket.levels) do
      if level > 0 then
        words[#words + 1] = name .. ' ' .. real(bucket.shares[name]) .. ' ' .. real(level)
      end
    end
    write('HSET', 'meta', 'pace:' .. UNITS[i], table.concat(words, ' '))
  end
end

local function refund(refunds, payer)
  local total
  for _, item in ipairs(refunds) do
    local day, cost = item[1], {-item[2], -item[3], -item[4]}
    local spent = spent_on(day)
    if spent[1] + spent[2] + spent[3] > 0 then
      add_spent(day, spent, payer[1], cost)
      total = total or {0, 0, 0}
      for i = 1, #UNITS do total[i] = total[i] + cost[i] end
    end
  end
  if total then add_to_buckets({stored_bucket(1), stored_bucket(2), stored_bucket(3)}, payer, total) end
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
  if a.reason == '' or get('meta', 'paused') == '' then
    write('HSET', 'meta', 'paused_since', a.reason == '' and '' or int(math.floor(now)))
  end
  write('HSET', 'meta', 'paused', a.reason)
  return {}
end

function operations.remember(a)
  write('SET', a.key, 1, 'PX', millis_until(now + a.seconds))
  return {}
end

function operations.recall(a)
  return read('GET', a.key) and {'1'} or {}
end

function operations.reserve(a)
  if get('meta', 'paused') ~= '' then return {'paused'} end
  for _, cap in ipairs(a.caps) do
    local key, limit, reason = unpack(cap)
    if tonumber(read('GET', key .. ':' .. today) or 0) >= limit then return {reason} end
  end
  local spent, buckets, app, share = spent_on(today), {}, unpack(a.payer)
  for i, limit in ipairs(a.budget) do
    if spent[i] + a.cost[i] > limit then return {'budget'} end
  end
  for i, limit in ipairs(a.budget) do
    if limit > SMALLEST_BURST[i] then
      local burst = math.max(limit / 24, SMALLEST_BURST[i])
      buckets[i] = stored_bucket(i) or earlier_bucket(i, app)
      drain(buckets[i], limit, limit - spent[i], burst)
      local own_burst = burst * math.max(share, SMALLEST_PART)
      if (buckets[i].levels[app] or 0) / own_burst >= a.waits_at then return {'paced'} end
    end
  end

  add_spent(today, spent, app, a.cost)
  add_to_buckets(buckets, a.payer, a.cost)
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
    if read('EXISTS', bucket_sheet(a.width)) == 0 then drop_old_buckets(a.width) end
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
  refund(a.refunds, a.payer)
  return {}
end

-- Counts a use, and says whether the name has a place now. rosters.py explains the scores.
local function contest(a, members, has_place, millis)
  local times, mean_life = unpacked(get('scores', a.roster)), a.half_life * 1000 / math.log(2)
  local top = math.floor(millis + mean_life * math.log(TOP_SCORE))
  for name, time in pairs(times) do times[name] = math.min(time, top) end
  local function score(name) return times[name] and math.exp((times[name] - millis) / mean_life) or 0 end
  local function is_lower(one, other)
    return times[one] < times[other] or (times[one] == times[other] and one < other)
  end
  local lowest
  for name, seen in pairs(members) do
    times[name] = times[name] or seen
    if not lowest or is_lower(name, lowest) then lowest = name end
  end
  times[a.name] = math.floor(millis + mean_life * math.log(math.min(TOP_SCORE, score(a.name) + 1)))
  if not has_place and lowest and score(a.name) > 2 * score(lowest) + 1 then
    members[lowest], has_place = nil, true
  end
  local waiting = {}
  for name in pairs(times) do
    if not (members[name] or (has_place and name == a.name)) then waiting[#waiting + 1] = name end
  end
  table.sort(waiting, is_lower)
  for i = 1, #waiting - MOST_WAITING do times[waiting[i]] = nil end
  write('HSET', 'scores', a.roster, pack(times))
  return has_place
end

function operations.register(a)
  local millis, members, count = math.floor(now * 1000), {}, 0
  for name, seen in pairs(unpacked(get('rosters', a.roster))) do
    if millis - seen < a.idle * 1000 then members[name], count = math.min(seen, millis), count + 1 end
  end
  local is_new = not members[a.name]
  local has_place = not is_new or count < a.limit
  if a.half_life > 0 then has_place = contest(a, members, has_place, millis) end
  if not has_place then
    if count > 0 then write('HSET', 'rosters', a.roster, pack(members)) end
    return {}
  end
  if is_new then
    local marks = {}
    for mark in string.gmatch(get('marks', a.roster), ' %S+') do marks[#marks + 1] = mark end
    marks[#marks + 1] = ' ' .. a.name .. '=' .. int(millis)
    write('HSET', 'marks', a.roster, table.concat(marks, '', math.max(1, #marks - MARKS_KEPT + 1)))
  end
  members[a.name] = millis
  write('HSET', 'rosters', a.roster, pack(members))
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
