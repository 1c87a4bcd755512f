// The files that the build put at the end of the page, gzipped and base64-encoded.
import { $, $$ } from "./dom.js";

function decode(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The bytes of an embedded file, as soon as the browser has read that far into the page. */
export async function embedded(name) {
  const block = () => $(`script[data-file="${name}"]`);
  while (document.readyState === "loading" && !block()?.nextSibling) await new Promise((next) => setTimeout(next, 5));
  if (!block()?.nextSibling) throw new Error(`${name} is missing or cut short`);
  const gzipped = new Response(decode(block().text)).body;
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export const embeddedText = async (name) => new TextDecoder().decode(await embedded(name));

/** The page as it was built, so with nothing that was typed into it. */
export async function ownCopy() {
  const [before, , after] = (await embeddedText("frame.html")).split(/<![-]- \/?scripts -->/);
  const scripts = $$("#languages, #main, script[data-file]").map(({ outerHTML }) => outerHTML);
  return before + scripts.join("\n") + after;
}
