import { h } from "./dom.js";

/**
 * A grid as its page shows it. It is painted, so that the page's policy need allow no data: URL.
 * @param {string} url A base64 data: URL.
 */
export function cropPicture(url) {
  const canvas = h("canvas", {
    class: "crop",
    role: "img",
    "aria-label": "The grid as it is printed",
  });
  const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (c) => c.charCodeAt(0));
  createImageBitmap(new Blob([bytes])).then((picture) => {
    [canvas.width, canvas.height] = [picture.width, picture.height];
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
  });
  return canvas;
}
