import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { TOKEN } from "./server.js";

/** @import { Locator, Page } from "playwright-core" */

/** @param {string} path */
export const projectFile = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Does what a person at the page does, by the names that a person sees. */
export class User {
  /** Errors in the console, and requests to any other site. @type {string[]} */
  faults = [];
  /** The browser logs every refused request. These are the ones that the test brings about. */
  refusals = new Set(/** @type {string[]} */ ([]));
  #signedIn;

  /**
   * @param {Page} page
   * @param {Awaited<ReturnType<typeof import("./server.js").startServer>>} server
   * @param {boolean} guarded
   */
  constructor(page, server, guarded) {
    this.page = page;
    this.server = server;
    this.#signedIn = !guarded;
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      const refusal = /^Failed to load resource: .*?(\b\d{3}\b|net::)/.exec(message.text());
      if (message.type() === "error" && !this.refusals.has(refusal?.[1] ?? ""))
        this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url()))
        this.faults.push(request.url());
    });
  }

  /**
   * Opens a view, and gives the token the first time that one is needed.
   * @param {string} fragment
   */
  async open(fragment) {
    if (!this.#signedIn) this.refusals.add("401");
    await this.page.goto(this.server.url + fragment);
    if (!this.#signedIn) await this.enterToken(TOKEN);
    this.#signedIn = true;
  }

  /** @param {string} token */
  async enterToken(token) {
    await this.field("Token").fill(token);
    await this.page.keyboard.press("Enter");
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  link(name) {
    return this.page.getByRole("link", { name, exact: true }).first();
  }

  /** Waits until this is on the screen. @param {string | RegExp} text */
  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until this is off the screen. @param {string | RegExp} text */
  async seesNo(text) {
    await this.page.getByText(text).filter({ visible: true }).first().waitFor({ state: "hidden" });
  }

  /** Waits until all of it is in the window, without scrolling. @param {Locator} element */
  async hasInSight(element) {
    await this.page.waitForFunction(
      (shown) => {
        const { top = -9, bottom = 0 } = shown?.getBoundingClientRect() ?? {};
        return top > -1 && bottom <= innerHeight;
      },
      await element.elementHandle(),
    );
  }

  /** @param {string} label Of the field or cell. @param {string} text */
  async paste(label, text) {
    await this.field(label).click();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  /** @param {string} name @param {string | Buffer} content */
  chooseFile(name, content) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    return this.page.locator("input[type=file]").first().setInputFiles(file);
  }

  /** @param {string} name @param {string} content */
  async dropFile(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.content], file.name));
        return transfer;
      },
      { name, content },
    );
    await this.page.getByText("Drop a file here").dispatchEvent("drop", { dataTransfer });
  }

  /** Drops files of the project. @param {string} target Its words. @param {string[]} paths */
  async dropFiles(target, paths) {
    const files = paths.map((path) => ({
      name: basename(path),
      bytes: [...readFileSync(projectFile(path))],
    }));
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of all)
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, files);
    await this.page.getByText(target).dispatchEvent("drop", { dataTransfer });
  }

  /** Presses what opens a file chooser, and chooses a file: a relative path is in the project. @param {Locator} control @param {string} path */
  async chooseWith(control, path) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), control.click()]);
    await chooser.setFiles(resolve(projectFile("."), path));
    return chooser.element();
  }

  /** @param {string} name Of the button. */
  async download(name) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(name).click(),
    ]);
    const path = join(this.server.directory, "download-" + download.suggestedFilename());
    await download.saveAs(path);
    return {
      name: download.suggestedFilename(),
      url: pathToFileURL(path).href,
      text: await readFile(path, "utf8"),
    };
  }

  /** The cells that a grid on the page shows, in the notation. @param {string} name */
  async gridShown(name) {
    const digits = await this.page
      .getByRole("grid", { name, exact: true })
      .locator("td")
      .evaluateAll((cells) =>
        cells.map((td) => td.querySelector("input")?.value ?? td.textContent),
      );
    return digits.map((text) => (parseInt(text ?? "") || ".").toString(36).toUpperCase()).join("");
  }

  /** @param {Locator} control */
  async tabTo(control) {
    await control.waitFor();
    for (let presses = 0; presses < 40; presses++) {
      if (await control.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press("Tab");
    }
    assert.fail(`Tab does not reach ${control}`);
  }
}
