-- KEYS are the entry, the version marker and the deletion marker.
-- ARGV are "saved" and the version, or "deleted" and a random token.
-- A marker must outlive the slowest read.
local ttl = 3600
redis.call("DEL", KEYS[1])
if ARGV[1] == "deleted" then
  -- The id may come back at version 1, so a token stops earlier loads in place of the version.
  redis.call("DEL", KEYS[2])
  redis.call("SET", KEYS[3], ARGV[2], "EX", ttl)
elseif tonumber(ARGV[2]) >= tonumber(redis.call("GET", KEYS[2]) or -1) then
  -- Writers can arrive out of order, so the version only rises.
  redis.call("SET", KEYS[2], ARGV[2], "EX", ttl)
end
