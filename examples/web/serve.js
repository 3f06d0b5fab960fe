// node serve.js BUILD [PORT]: serves the viewer and one build, to this machine only.
// BUILD is a .glb or a .gltf, or the folder of a per-chunk build.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
};
const here = dirname(fileURLToPath(import.meta.url));
const kit = resolve(here, "../../hex_terrain_addon/runtime/web");
const [given = "", port = "8000"] = process.argv.slice(2);
const named = resolve(process.env.INIT_CWD ?? ".", given); // npm leaves the user's folder there
const entry = /\.(glb|gltf|json)$/i.test(named) ? named : join(named, "manifest.json");
const build = dirname(entry);
const ROOTS = [["/build/", build], ["/kit/", kit], ["/", here]];

function quit(message) {
  console.error(message);
  process.exit(1);
}

async function answer(request, response) {
  try {
    const path = decodeURIComponent(request.url.split("?")[0]);
    if (path === "/build-url") return response.end(`build/${encodeURIComponent(basename(entry))}`);
    const [start, root] = ROOTS.find(([prefix]) => path.startsWith(prefix));
    const name = path.slice(start.length - 1);
    const file = join(root, name === "/" ? "index.html" : name);
    if (!file.startsWith(root + sep)) throw new Error("outside the folder");
    const content = await readFile(file);
    // A hashed name changes with its content, so browsers need never ask for it twice.
    const lasting = root === build && /_[0-9a-f]{16}[_.]/.test(name);
    response.writeHead(200, {
      "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
      "Cache-Control": lasting ? "max-age=31536000, immutable" : "no-cache",
    });
    response.end(content);
  } catch {
    response.writeHead(404).end();
  }
}

if (!existsSync(entry)) quit(`There is no ${entry}. Name a .glb, or the folder of a per-chunk build.`);
if (!existsSync(join(here, "node_modules/three"))) quit(`Run npm install in ${here} first.`);
const server = createServer(answer).on("error", (error) => quit(error.message));
server.listen(Number(port), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}/`);
});
