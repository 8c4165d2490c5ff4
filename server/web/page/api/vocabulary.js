// The server's words for what depends on no answer. Like the page's own files, they need no token.

/**
 * @type {{
 *   kinds: Record<import("./types.js").Kind, Record<"label" | "meaning" | "usual" | "unusual", string>>,
 *   depths: Record<import("./types.js").Depth, string>,
 *   what_a_match_shows: string,
 *   what_a_weak_match_shows: string,
 * }}
 */
export const vocabulary = await (await fetch("assets/words.json")).json();
