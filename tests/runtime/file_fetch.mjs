// Gives Node what three.js asks of a browser to load a build from file: URLs. Images stay blank.
import { readFile } from "node:fs/promises";

const fetchOthers = fetch;
globalThis.self = globalThis;
globalThis.ProgressEvent = Event;
globalThis.createImageBitmap = async () => ({ width: 1, height: 1 });
globalThis.fetch = async (asked) => {
  const url = new URL(asked.url ?? asked);
  return url.protocol === "file:" ? new Response(await readFile(url)) : fetchOthers(asked);
};
