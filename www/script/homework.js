// Starts the teacher's page, and fetches the files that it packs.
/* global attempt, bridge, bypassCaches, fetched, fetchedJson, followPageLinks, instantiate, keepFocus, parsed, root,
   settings, source, wantedLanguage */

/** @param {string} name */
const bytesOf = async (name) => new Uint8Array(await (await fetched(name)).arrayBuffer());

bridge.gather = async (names, receive) => {
  receive(await Promise.all(names.split(" ").map(bytesOf)).catch(() => null));
  // The wasm may have found them damaged, and then the next try must not get the same copies.
  bypassCaches();
};

const startDesk = async () => {
  const [wasm, lesson] = await Promise.all([instantiate("teacher"), fetchedJson(`lesson.${root.lang}.json`, "pieces")]);
  wasm.start(lesson, settings.languages, bridge);
};

attempt(async () => {
  if (!(await source.open(settings.page, wantedLanguage()))) return;
  await parsed;
  followPageLinks(() => "");
  keepFocus();
  await attempt(startDesk);
});
