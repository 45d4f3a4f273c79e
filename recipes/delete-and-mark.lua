-- KEYS: entry, marker. ARGV: version, the marker's TTL.
-- Writers can arrive out of order, so the marker only rises.
redis.call("DEL", KEYS[1])
local known = redis.call("GET", KEYS[2]) or "0"
if tonumber(ARGV[1]) > tonumber(known) then known = ARGV[1] end
redis.call("SET", KEYS[2], known, "EX", ARGV[2])
