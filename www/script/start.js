// Starts the live lesson, "Read all scenarios" or the teacher's page.
import { followSlots, startApp } from "./app.js";
import { startContents } from "./contents.js";
import { withRetry } from "./download.js";
import { startFrames } from "./frames.js";
import { reportToHost } from "./host-page.js";
import { launcher } from "./launcher.js";
import { reportToLms } from "./lms.js";
import { setNotice, startNotices } from "./notices.js";
import { followPageLinks, startToggles, wantedLanguage } from "./options.js";
import { excerptNames, pieceById, pieces, piecesNamed } from "./outline.js";
import { all, isEmbed, isFramed, isStill, parsed, query, root, settings } from "./page.js";
import { startProgress } from "./progress.js";
import { idIn, leaveFor, rememberEntryLanguage, startRouter } from "./router.js";
import { source } from "./source.js";
import { explainTerms } from "./terms.js";

const startLesson = async () => {
  if (isEmbed) {
    root.dataset.embed = pieces().length === 1 ? "piece" : "several";
    all(".masthead")[0].remove();
  }
  if (excerptNames) setNotice("no-such-piece", piecesNamed(excerptNames).length === 0);
  startProgress();
  startContents();
  explainTerms();
  if (isFramed) reportToHost();
  if (isStill()) return startRouter();

  if (launcher) reportToLms(launcher);
  startToggles();
  startFrames();
  followSlots();
  const firstView = startRouter();
  // A scenario answers without the app, so its frames get the network first.
  if (pieceById(idIn() || pieces()[0].id)?.kind === "scenario") await firstView;
  withRetry(() => startApp(firstView));
};

export const start = async () => {
  const [page, language] = [query.get("embed") === "read-all" ? "read-all" : settings.page, wantedLanguage()];
  // Until the wanted view is open, the first chapter must not flash past.
  if (page !== "teacher" && (location.hash || excerptNames)) root.dataset.routing = "";
  if (!(await source.open(page, language))) return leaveFor(page, language, location.hash, true);
  await parsed;
  startNotices();
  followPageLinks();
  if (page !== "teacher") return startLesson();
  rememberEntryLanguage();
  withRetry(() => startApp(Promise.resolve()));
};
