/** Each complaint's cause, which is also the name of the action that fits it. The page's data has no answer key. */
export const CAUSES = {
  "complaint-1": "stale-entry",
  "complaint-2": "over-eviction",
  "complaint-3": "wrong-key",
  "complaint-4": "undecided",
  "complaint-5": "private-entry",
  "complaint-6": "another-layer",
  "complaint-7": "cached-absence",
  "complaint-8": "entry-ahead",
};

export const uncollected = (complaint) => complaint.getByRole("button", { name: /^Collect: / });
