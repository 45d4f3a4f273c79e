-- KEYS: entry, lease. ARGV: a new token, the lease's TTL.
-- Misses share a token. If each took it over, a busy key would never be filled.
local value = redis.call("GET", KEYS[1])
if value then return { "hit", value } end
redis.call("SET", KEYS[2], ARGV[1], "NX", "EX", ARGV[2])
return { "lease", redis.call("GET", KEYS[2]) }
