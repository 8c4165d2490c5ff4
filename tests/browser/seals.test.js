import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { COMPILATION, STORED } from "./support/puzzles.js";
import { suite } from "./support/suite.js";

const AUTHORITY = fileURLToPath(new URL("../support/authority.py", import.meta.url));

/** @type {Record<string, string>} */
const settings = {};

suite(
  "Seals",
  ({ open }) => {
    let stop = async () => {};
    before(async () => {
      const directory = await mkdtemp(join(tmpdir(), "kopi-authority-"));
      const child = spawn("python3", [AUTHORITY, directory], { stdio: "pipe" });
      stop = async () => {
        child.kill();
        await rm(directory, { recursive: true, force: true });
      };
      const [port] = String(await once(child.stdout, "data")).split(" ");
      settings.KOPI_TSA = `http://127.0.0.1:${port}/`;
      settings.KOPI_TSA_CA = join(directory, "ca.pem");
    });
    after(() => stop());

    open("are made and listed, and lead to a receipt and a packet", async (user) => {
      await user.server.store("archive", STORED);
      await user.open("#/collections");
      await user.button("Seals archive").click();
      await user.sees("It has no seal");
      await user.button("Seal now").click();
      await user.sees("CN=tsa");

      await user.open("#/record?id=1");
      await user.sees("Proved by a seal to have existed by");
      const receipt = await user.download("Download its receipt");
      assert.equal(JSON.parse(receipt.text).size, 4);

      await user.open("#/compilation");
      await user.chooseFile("week.jsonl", COMPILATION);
      await user.sees("a time stamp proves that the match existed");
      const packet = await user.download("Packet with receipts (zip)");
      assert.equal(packet.name, "week-packet.zip");
      assert.match(packet.text, /^PK[^]*receipts\/\d+\.json/);
    });
  },
  settings,
);
