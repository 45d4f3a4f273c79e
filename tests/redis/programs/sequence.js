// Both the checker and Node run this program.
/* global redis */
/* eslint-disable no-unused-vars -- The checker calls these functions by name. */

/** Each call is source text, because JSON cannot carry `undefined` or `NaN`. */
async function run(calls) {
  const replies = [];
  for (const call of calls) {
    try {
      replies.push(await eval(`redis.${call}`));
    } catch (error) {
      // A TypeError's wording is the client's own, and only a real Redis names the command in its errors.
      replies.push({
        error: error.name === "TypeError" ? "TypeError" : error.message.replace(/ \w+ '\w+' command$/, ""),
      });
    }
  }
  return replies;
}

const keepOnly = (key, keys) => redis.del(keys.filter((other) => other !== key));
