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

document.querySelector(".masthead")?.append(accessControls());

// A file dropped beside its target would replace the page, and with it any results.
for (const type of ["dragover", "drop"]) {
  window.addEventListener(type, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
    }
  });
}

startRouter({
  "/": { view: checkView, section: "/" },
  "/compilation": { view: compilationView, section: "/compilation" },
  "/compare": { view: compareView, section: "/compare" },
  "/evidence": { view: evidenceView, section: "/compare" },
  "/collections": { view: collectionsView, section: "/collections" },
  "/puzzles": { view: browseView, section: "/collections" },
  "/record": { view: recordView, section: "/collections" },
  "/report": { view: storedReportView, section: "/collections" },
  "/review": { view: reviewsView, section: "/review" },
  "/api": { view: apiReferenceView, section: "/api" },
});
