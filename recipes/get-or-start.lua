-- KEYS: generation. ARGV: a number that was never used, TTL.
redis.call("SET", KEYS[1], ARGV[1], "NX", "EX", ARGV[2])
return redis.call("GET", KEYS[1])
