// Starts the live lesson, or the little that "Read all scenarios" needs.
/* global all, attempt, betweenPresses, bridge, element, followAddress, followPageLinks, followReader, framed, instantiate, keepExcerpt,
   keepFocus, lessonText, loadWhatIsShown, offerSharing, pageStarted, parsed, place, query, reportToHost, reportToLms, search,
   settings, source, tools, wantedLanguage */

bridge.search = (scenario, report) => search(scenario, report).then(report, () => report(null));
bridge.searchBeside = (scenario, report) => search(scenario, report, true).then(report, () => report(null));

const startFigures = async () => {
  const [lesson, page] = [lessonText(), await instantiate("page")];
  await betweenPresses();
  page.start(lesson, bridge);
  reportToLms();
  pageStarted();
  const { play, artifact, diagnose } = page;
  /** @param {unknown} scenario */
  const check = async (scenario) => JSON.parse(await search(page.playable(scenario), () => true));
  /** @param {unknown} text */
  const headers = async (text) => (await tools()).headers(text);
  Object.assign(window, { cacheLesson: { play, artifact, diagnose, check, headers } });
};

attempt(async () => {
  if (!(await source.open(query.get("embed") === "read-all" ? "read-all" : settings.page, wantedLanguage()))) return;
  await parsed;
  for (const link of all("[data-untitled]")) link.prepend(document.querySelector(`[id="${link.getAttribute("href")?.slice(1)}"] h2`)?.textContent ?? "");
  keepExcerpt();
  followPageLinks(place);
  followReader();
  bridge.addEventListener("shown", loadWhatIsShown);
  followAddress();
  if (framed) reportToHost();
  if (!element("lesson-data")) return;
  keepFocus();
  offerSharing();
  await attempt(startFigures);
});
