import { forgetToken, hasToken, useTokenPrompt } from "./api/token.js";
import { startRouter } from "./router.js";
import { askForToken } from "./ui/dialogs.js";
import { button } from "./ui/dom.js";
import { apiReferenceView } from "./views/api_reference.js";
import { browseView } from "./views/browse.js";
import { checkView } from "./views/check.js";
import { collectionsView } from "./views/collections.js";
import { compareView } from "./views/compare.js";
import { compilationView } from "./views/compilation.js";
import { evidenceView } from "./views/evidence.js";
import { recordView } from "./views/record.js";

const forget = button("Forget token", "quiet", () => {
  forgetToken();
  // Loading again also drops whatever the token had put on the screen.
  location.reload();
});
forget.hidden = !hasToken();
document.querySelector(".masthead")?.append(forget);

useTokenPrompt(async (reason) => {
  const token = await askForToken(reason);
  if (token !== null) forget.hidden = false;
  return token;
});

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
  "/compilation": { view: compilationView, section: "/compilation", keep: true },
  "/compare": { view: compareView, section: "/compare" },
  "/evidence": { view: evidenceView, section: "/compare" },
  "/collections": { view: collectionsView, section: "/collections" },
  "/puzzles": { view: browseView, section: "/collections" },
  "/record": { view: recordView, section: "/collections" },
  "/api": { view: apiReferenceView, section: "/api" },
});
