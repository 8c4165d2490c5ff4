// The button for a report's packet. The server keeps no report, so it checks again to make one.
import { Activity } from "../ui/activity.js";
import { button, saveFile } from "../ui/dom.js";

/** @typedef {(watch: import("../api/transport.js").Watch) => Promise<Blob>} FetchPacket */

/** @param {FetchPacket} fetchPacket @param {string} stem */
export function packetDownload(fetchPacket, stem) {
  const activity = new Activity();
  const save = () =>
    activity.watch("Checking again for the packet", async (watch) =>
      saveFile(await fetchPacket(watch), `${stem}-packet.zip`),
    );
  return { button: button("Packet with receipts (zip)", "", save), status: activity.element };
}
