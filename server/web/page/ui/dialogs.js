import { button, h, uniqueId } from "./dom.js";
import { field, form, input } from "./fields.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @param {HTMLButtonElement} accept
 * @returns {Promise<?Record<string, string>>} The form's values, or null if the user declines.
 */
function ask(title, content, accept) {
  return new Promise((resolve) => {
    const heading = h("h2", { id: uniqueId() }, title);
    const dialog = h("dialog", { "aria-labelledby": heading.id });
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

/** @param {string} title @param {string} consequence */
export async function confirmDeletion(title, consequence) {
  const content = [h("p", {}, `${consequence} This cannot be undone.`)];
  return (await ask(title, content, h("button", { class: "danger" }, "Delete"))) !== null;
}

/** @param {import("../api/token.js").Reason} reason */
export async function askForToken(reason) {
  const reasons = {
    missing: "This server needs an access token. Whoever runs it can give you one.",
    wrong: "The server did not accept that token.",
    read_only: "Your token can only read. Storing and deleting need the full token.",
  };
  // A header can carry nothing but printable ASCII.
  const token = input("token", {
    type: "password",
    required: true,
    pattern: " *[!-~]+ *",
    autocomplete: "off",
  });
  const content = [
    h("p", {}, reasons[reason]),
    field("Token", token, "It is kept until you close this tab."),
  ];
  const values = await ask("Enter a token", content, h("button", { class: "primary" }, "Continue"));
  return values?.token.trim() ?? null;
}
