import { button, h, paragraph, uniqueId } from "./dom.js";
import { collectionInput, field, form, input } from "./fields.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @param {HTMLButtonElement} accept
 * @returns {Promise<?Record<string, string>>} The form's values, or null if the user declines.
 */
function ask(title, content, accept) {
  return new Promise((resolve) => {
    const heading = h("h2", { id: uniqueId() }, title);
    const dialog = h("dialog", { class: "card", "aria-labelledby": heading.id });
    const finish = (/** @type {?Record<string, string>} */ values) => {
      resolve(values);
      dialog.close();
    };
    // Cancel comes first, so that it has the focus where there is no field.
    const actions = h(
      "div",
      { class: "actions end" },
      button("Cancel", "", () => finish(null)),
      accept,
    );
    dialog.append(form("stack", finish, heading, ...content, actions));
    dialog.addEventListener("close", () => {
      resolve(null);
      dialog.remove();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** @param {string} title @param {string} words @param {string} verb @param {string} [style] */
export const confirm = async (title, words, verb, style = "primary") =>
  (await ask(title, [paragraph(words)], h("button", { class: style }, verb))) !== null;

/** @param {string} title @param {string} consequence @param {string} [verb] */
export const confirmDeletion = (title, consequence, verb = "Delete") =>
  confirm(title, `${consequence} This cannot be undone.`, verb, "danger");

/** Asks only about a date in the future, which is most likely a slip. @param {?string} [published] */
export async function confirmDate(published) {
  // Swedish dates are written as ISO 8601 has them, and this one is in the user's time zone.
  if (!published || published <= new Date().toLocaleDateString("sv")) return true;
  const words = `${published} is in the future. This date decides who counts as first.`;
  return confirm("Store a future date?", words, "Store it");
}

/** @param {string} title @param {string} value @returns {Promise<string | undefined>} */
export async function askForName(title, value) {
  const name = field("New name", collectionInput({ required: true, value }));
  return (await ask(title, [name], h("button", { class: "primary" }, "Rename")))?.collection;
}

/** @param {import("../api/token.js").Reason} reason */
export async function askForToken(reason) {
  const reasons = {
    missing: "This server needs an access token. Whoever runs it can give you one.",
    wrong: "The server did not accept that token.",
    too_weak: "That needs a token that may do more. Whoever runs the server can give you one.",
    unanswered: "The server did not answer, so that token could not be tried.",
  };
  // A header can carry nothing but printable ASCII.
  const token = input("token", {
    type: "password",
    required: true,
    pattern: " *[!-~]+ *",
    autocomplete: "off",
  });
  const content = [
    paragraph(reasons[reason]),
    field("Token", token, "It is kept until you close this tab."),
  ];
  const values = await ask("Enter a token", content, h("button", { class: "primary" }, "Continue"));
  return values?.token ?? null;
}
