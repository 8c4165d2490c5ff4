import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { PUZZLE, STORED } from "./support/puzzles.js";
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

  guarded("the read token checks, and a large import then asks for the full one", async (user) => {
    for (const refusal of ["401", "403", "net::"]) user.refusals.add(refusal);
    await user.page.goto(`${user.server.url}#/?grid=${PUZZLE}`);
    await user.enterToken(READ_TOKEN);
    await user.sees("No match found");
    await user.link("Collections").click();
    await user.chooseFile("large.txt", `# ${"-".repeat(78)}\n`.repeat(100_000) + PUZZLE);
    await user.button("Import").click();
    await user.sees("Your token can only read");
    assert.equal(await user.server.storedPuzzles(), 0);
    await user.enterToken(TOKEN);
    await user.sees("Stored 1 puzzle");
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
