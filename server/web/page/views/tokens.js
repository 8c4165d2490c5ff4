// The named tokens, for an admin.
import { addToken, revokeToken, tokens } from "../api/client.js";
import { adoptToken, currentToken, visitor } from "../api/token.js";
import { moment, quoted } from "../model/words.js";
import { Activity } from "../ui/activity.js";
import { confirmDeletion } from "../ui/dialogs.js";
import { button, card, fill, h, muted, paragraph, stack, userText } from "../ui/dom.js";
import { field, form, input, select, submit } from "../ui/fields.js";
import { pagedTable } from "../ui/paging.js";
import { caveat, copyButton, outcomeLine } from "../ui/parts.js";

const ROLES = [
  ["submitter", "Submitter: checks and submits files, and sees nothing stored"],
  ["reader", "Reader: changes nothing"],
  ["editor", "Editor: all but tokens and deleting a collection"],
  ["admin", "Admin: everything"],
];
const FIRST_TOKEN =
  "This server asks for no token yet. It will once one exists, so the first is an admin’s, and this tab goes on with it.";

/** @param {import("../api/types.js").Visitor & {token: string}} made */
const secretParts = ({ name, token }) => [
  paragraph(`This is the token of ${quoted(name ?? "")}. It is shown only once.`),
  h("code", { class: "secret" }, token),
  copyButton(
    "Copy the token",
    () => token,
    "Copied.",
    () => "Select it and copy it.",
  ),
];

/** @returns {import("../router.js").View} */
export function tokensView() {
  const activity = new Activity();
  const outcome = outcomeLine();
  const listing = h("div");
  const role = select("role", ROLES);
  const warning = h("div");

  /** @param {string} name */
  async function revoke(name) {
    const holder = name === visitor?.name ? "You are using it, and" : "Whoever holds it";
    if (
      !(await confirmDeletion(
        `Revoke ${quoted(name)}?`,
        `${holder} will be shut out at once.`,
        "Revoke",
      ))
    )
      return;
    await activity.run(async () => {
      await revokeToken(name);
      outcome.tell("done", `Revoked ${quoted(name)}.`);
      await load();
    });
  }

  async function load() {
    const all = await tokens();
    const table = pagedTable("Tokens", ["Name", "Role", "Made", "Actions"], all, (each) => {
      const control = button("Revoke", "small", () => revoke(each.name));
      control.setAttribute("aria-label", `Revoke ${each.name}`);
      return [userText(each.name), each.role, moment(each.created_at), control];
    });
    fill(listing, card("In use", all.length > 0 ? table : muted("There is no named token.")));
    const isOpen = currentToken() === null;
    fill(warning, isOpen && caveat(FIRST_TOKEN));
    for (const option of role.options) option.disabled = isOpen && option.value !== "admin";
    if (isOpen) role.value = "admin";
  }

  /** @param {Record<string, string>} values */
  const make = (values) =>
    activity.run(async () => {
      const made = await addToken(values);
      entry.reset();
      outcome.tell("done", stack(secretParts(made)));
      if (currentToken() === null)
        await adoptToken(made.token, { name: made.name, role: made.role });
      await load();
    });
  const name = input("name", { required: true, autocomplete: "off" });
  const entry = form(
    "actions level",
    make,
    field("Name", name),
    field("Role", role),
    submit("Make a token"),
  );

  activity.run(load);
  return {
    title: "Tokens",
    lead: "Give each person a token of their own. History and decisions then name who acted.",
    content: [stack(card("New token", warning, entry, outcome.element), activity.element, listing)],
  };
}
