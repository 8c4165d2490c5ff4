// What the visitor may do. An element of the class `writes` is hidden from one who can only read.
import { forgetKept } from "../api/kept.js";
import { currentToken, replaceToken, useTokenHolder } from "../api/token.js";
import { askForToken } from "./dialogs.js";
import { button, h } from "./dom.js";

const askForFullToken = () => replaceToken(currentToken(), "read_only");

/** Shown in place of what is hidden. @param {string} doing As in "Storing". */
export const readOnlyNote = (doing) =>
  h(
    "p",
    { class: "panel for-readers" },
    `${doing} needs the full token, and yours can only read. `,
    button("Enter the full token", "link", askForFullToken),
  );

/** For the masthead. From now on, the user is asked for a token whenever the server wants one. */
export function accessControls() {
  const forget = button("Forget token", "quiet", async () => {
    await forgetKept();
    // Loading again also drops whatever the token had put on the screen.
    location.reload();
  });
  const element = h(
    "div",
    { class: "actions", hidden: currentToken() === null },
    h("span", { class: "badge for-readers" }, "Read only"),
    forget,
  );
  useTokenHolder({
    ask: askForToken,
    show(access) {
      element.hidden = false;
      document.body.classList.toggle("read-only", access === "reads");
    },
  });
  return element;
}
