-- KEYS: entry, marker. ARGV: value, version, TTL.
-- No other command runs between the check and the store.
local known = tonumber(redis.call("GET", KEYS[2]) or 0)
if tonumber(ARGV[2]) < known then return 0 end
redis.call("SET", KEYS[1], ARGV[1], "EX", ARGV[3])
return 1
