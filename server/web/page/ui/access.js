// What the visitor may do. The class `writes` hides an element from one who can only read, and
// `for-admins` from all but admins.
import { forgetKept } from "../api/kept.js";
import { currentToken, replaceToken, useTokenHolder } from "../api/token.js";
import { askForToken } from "./dialogs.js";
import { button, fill, h, userText } from "./dom.js";

const askForAnother = () => replaceToken(currentToken(), "too_weak");

/** Shown in place of what is hidden. @param {string} doing As in "Storing". */
export const readOnlyNote = (doing) =>
  h(
    "p",
    { class: "panel for-readers" },
    `${doing} needs an editor’s token, and yours can only read. `,
    button("Enter another token", "link", askForAnother),
  );

/** Loading again also drops whatever a token had put on the screen. Nothing goes on meanwhile. */
const startAfresh = () => new Promise(() => location.reload());

/** For the masthead. From now on, the user is asked for a token whenever the server wants one. */
export async function accessControls() {
  const who = h("span", { class: "badge" });
  const forget = button("Forget token", "quiet", () => forgetKept().then(startAfresh));
  const element = h(
    "div",
    { class: "actions visitor", hidden: currentToken() === null },
    who,
    forget,
  );
  await useTokenHolder({
    ask: askForToken,
    show({ name, role }) {
      const { dataset } = document.body;
      // A submitter has a page of its own.
      if (element.isConnected && (role === "submitter") !== (dataset.role === "submitter"))
        return startAfresh();
      dataset.role = role;
      element.hidden = false;
      fill(
        who,
        name && name !== role && [userText(name), ": "],
        role === "reader" ? "Read only" : role,
      );
    },
  });
  return element;
}
