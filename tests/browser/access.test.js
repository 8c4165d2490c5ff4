import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { promisify } from "node:util";
import { OTHER, PUZZLE, STORED } from "./support/puzzles.js";
import { READ_TOKEN, TOKEN } from "./support/server.js";
import { suite } from "./support/suite.js";

suite("Reaching the server", ({ open, guarded }) => {
  guarded("a token can be declined, corrected, kept over a reload, and forgotten", async (user) => {
    user.refusals.add("401");
    await user.server.store("archive", STORED);
    await user.page.goto(`${user.server.url}#/collections`);
    await user.sees("This server needs an access token");
    await user.page.keyboard.press("Escape");
    await user.button("Try again").click();
    await user.enterToken("not-the-token");
    await user.sees("did not accept that token");
    await user.enterToken(TOKEN);
    await user.link("archive").waitFor();

    await user.page.reload();
    await user.link("archive").waitFor();
    await user.button("Forget token").click();
    await user.sees("This server needs an access token");
    assert.equal(await user.page.getByText("archive").count(), 0);
  });

  guarded("a reader is told so at once, and a mistyped full token costs nothing", async (user) => {
    user.refusals.add("401");
    await user.server.store("archive", STORED);
    await user.page.goto(`${user.server.url}#/collections`);
    await user.enterToken(READ_TOKEN);
    await user.sees("Read only");
    await user.button("Export archive").waitFor();
    for (const name of ["Delete archive", "Rename archive", "Import"])
      assert.equal(await user.button(name).count(), 0, name);

    await user.button("Enter another token").click();
    await user.enterToken(`${TOKEN}x`);
    await user.sees("did not accept that token");
    await user.button("Cancel").click();
    await user.page.goto(`${user.server.url}#/record?id=1`);
    await user.page.reload();
    await user.sees("Editing or deleting needs an editor’s token");
    assert.equal(await user.button("Edit").count(), 0);

    await user.button("Enter another token").click();
    await user.enterToken(TOKEN);
    await user.button("Edit").waitFor();
    assert.equal(await user.page.getByText("Read only").isVisible(), false);
  });

  guarded("a large upload that is refused for its token asks for one", async (user) => {
    for (const refusal of ["401", "net::"]) user.refusals.add(refusal);
    await user.page.goto(`${user.server.url}#/compilation`);
    await user.field("Token").press("Escape");
    await user.chooseFile("large.txt", `# ${"-".repeat(78)}\n`.repeat(100_000) + PUZZLE);
    await user.enterToken(READ_TOKEN);
    await user.button("JSON").waitFor();
  });

  guarded("no refusal speaks of headers or flags", async (user) => {
    for (const refusal of ["400", "401", "413"]) user.refusals.add(refusal);
    const refusal = () => user.page.getByRole("alert").innerText();
    await user.page.goto(`${user.server.url}#/collections`);
    await user.field("Token").press("Escape");
    assert.match(await refusal(), /needs an access token that it accepts\.\s+Try again$/);
    await user.button("Try again").click();
    await user.enterToken(TOKEN);
    await user.sees("Nothing is stored yet");

    await user.chooseFile("two.csv", `left,right\n${PUZZLE},${OTHER}\n`);
    await user.button("Import").click();
    assert.match(await refusal(), /“Column with the puzzles” names the one to read/);
    await user.chooseFile("joined.txt", `${PUZZLE}${OTHER}${PUZZLE}`);
    await user.button("Import").click();
    await user.sees(/was cut every 81 cells$/);
    await user.chooseFile("long.txt", "1".repeat(20 << 20));
    await user.button("Import").click();
    assert.match(await refusal(), /over the limit of \d+ MiB\s*(Skip|Choose|$)/);
  });

  guarded("each route has a command to copy, which the server accepts", async (user) => {
    await user.server.store("example", STORED);
    await user.server.store("copy", PUZZLE);
    await user.page.goto(`${user.server.url}#/api`);
    await user.page.locator("summary", { hasText: "/v1/search" }).click();
    await user.button("Copy the command").click();
    await user.sees("Copied.");
    const commands = await user.page.locator("pre").allTextContents();
    assert.equal(await user.page.evaluate(() => navigator.clipboard.readText()), commands[0]);
    assert.equal(commands.length, await user.page.locator(".method").count());

    const env = { PATH: process.env.PATH, KOPI_TOKEN: TOKEN };
    const run = (/** @type {string} */ line) =>
      promisify(exec)(`${line} --fail --silent --show-error`, { env });
    const journal = await user.server.call("v1/events");
    // These need a time-stamping authority.
    const tried = commands.filter((command) => !/NAME\/seals|\/receipt/.test(command));
    const toFillIn = tried.filter((command) => /\b(NAME|ID|GRID|ROLE)\b/.test(command));
    for (const command of tried) if (!toFillIn.includes(command)) await run(command);
    assert.equal(
      await user.server.call("v1/events"),
      journal,
      "a command as it stands must change nothing",
    );
    for (const [count, command] of toFillIn.entries()) {
      const { id } = JSON.parse(await user.server.store(`spare${count}`, PUZZLE));
      const { puzzles } = JSON.parse(await user.server.call(`v1/puzzles?import=${id}`));
      const filled = command
        .replace("GRID", PUZZLE)
        .replace("ROLE", "reader")
        .replace("tokens/NAME", "tokens/ann")
        .replace("reviews/ID", "reviews/1")
        .replace("imports/ID", `imports/${id}`)
        .replace("ID", puzzles[0].id);
      await run(filled.replace("NAME", `spare${count}`));
    }
  });

  guarded("the API reference needs no token, and has every route", async (user) => {
    const { paths } = JSON.parse(await user.server.call("openapi.json"));
    const routes = Object.entries(paths).flatMap(([path, item]) =>
      Object.keys(item)
        .filter((key) => key !== "parameters")
        .map((method) => method.toUpperCase() + path),
    );
    await user.page.goto(`${user.server.url}#/api`);
    await user.page.getByText("/v1/search", { exact: true }).first().click();
    const shown = await user.page
      .locator(".method")
      .evaluateAll((all) => all.map((m) => `${m.textContent}${m.nextSibling?.textContent}`));
    assert.deepEqual(shown.sort(), routes.sort());
    await user.page
      .locator("details[open]")
      .getByRole("button", { name: "Problem" })
      .first()
      .click();
    await user.page.locator("#schema-Problem").getByText("detail", { exact: true }).waitFor();
  });

  guarded("the page works below a proxy's path", async (user) => {
    user.refusals.add("401");
    const proxy = createServer((incoming, outgoing) => {
      const { url = "", method, headers } = incoming;
      if (!url.startsWith("/tools/kopi/")) return void outgoing.writeHead(404).end();
      const forwarded = request(
        user.server.url + url.slice("/tools/kopi/".length),
        { method, headers },
        (answer) => answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    try {
      const { port } = /** @type {import("node:net").AddressInfo} */ (proxy.address());
      await user.page.goto(`http://127.0.0.1:${port}/tools/kopi/`);
      await user.enterToken(TOKEN);
      await user.button("Try an example").click();
      await user.link("See the evidence").click();
      await user.sees("From A to B");
    } finally {
      proxy.close();
      proxy.closeAllConnections();
    }
  });

  open("a server that has gone is reported, never shown as a clean result", async (user) => {
    user.refusals.add("net::");
    await user.open("");
    await user.sees("Nothing is stored yet");
    await user.server.stop();
    await user.field("Puzzle as text").fill(PUZZLE);
    await user.button("Check").click();
    await user.sees("The server gave no complete answer");
    assert.equal(await user.page.getByText("No match").count(), 0);
  });
});
