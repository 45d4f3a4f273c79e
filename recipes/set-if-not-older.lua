-- KEYS are the entry, the version marker and the deletion marker.
-- ARGV are the value, its version, the deletion marker seen before the load, and the TTL.
-- No other command runs between the checks and the store.
if (redis.call("GET", KEYS[3]) or "") ~= ARGV[3] then return 0 end
if tonumber(ARGV[2]) < tonumber(redis.call("GET", KEYS[2]) or -1) then return 0 end
redis.call("SET", KEYS[1], ARGV[1], "EX", ARGV[4])
return 1
