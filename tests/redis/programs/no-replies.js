// No sequence gives this reference's answer, so the checker shows every sequence's replies in a trace.
/* eslint-disable no-unused-vars -- The checker calls these functions by name. */
const run = () => null;
const keepOnly = () => null;
