-- KEYS: entry, lease. ARGV: value, token, TTL.
-- A lease that was deleted, used, evicted or has expired says no.
if redis.call("GET", KEYS[2]) ~= ARGV[2] then return 0 end
redis.call("DEL", KEYS[2])
redis.call("SET", KEYS[1], ARGV[1], "EX", ARGV[3])
return 1
