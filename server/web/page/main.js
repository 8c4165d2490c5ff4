import { visitor } from "./api/token.js";
import { startRouter } from "./router.js";
import { accessControls } from "./ui/access.js";
import { apiReferenceView } from "./views/api_reference.js";
import { browseView } from "./views/browse.js";
import { checkView } from "./views/check.js";
import { collectionsView } from "./views/collections.js";
import { compareView } from "./views/compare.js";
import { compilationView } from "./views/compilation.js";
import { evidenceView } from "./views/evidence.js";
import { recordView } from "./views/record.js";
import { reviewsView } from "./views/reviews.js";
import { storedReportView } from "./views/stored_report.js";
import { submissionView } from "./views/submission.js";
import { tokensView } from "./views/tokens.js";

document.querySelector(".masthead")?.append(await accessControls());

// A file dropped beside its target would replace the page, and with it any results.
for (const type of ["dragover", "drop"]) {
  window.addEventListener(type, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
    }
  });
}

const ROUTES = {
  "/": { view: checkView, section: "/" },
  "/compilation": { view: compilationView, section: "/compilation" },
  "/compare": { view: compareView, section: "/compare" },
  "/evidence": { view: evidenceView, section: "/compare" },
  "/collections": { view: collectionsView, section: "/collections" },
  "/puzzles": { view: browseView, section: "/collections" },
  "/record": { view: recordView, section: "/collections" },
  "/report": { view: storedReportView, section: "/collections" },
  "/review": { view: reviewsView, section: "/review" },
  "/tokens": { view: tokensView, section: "/tokens" },
  "/api": { view: apiReferenceView, section: "/api" },
};

if (visitor?.role === "submitter") startRouter({}, { view: submissionView, section: "" });
else startRouter(ROUTES);
