-- KEYS: entry, lease. ARGV: token, the lease's TTL.
-- The lease goes to the newest miss.
local value = redis.call("GET", KEYS[1])
if not value then redis.call("SET", KEYS[2], ARGV[1], "EX", ARGV[2]) end
return value
