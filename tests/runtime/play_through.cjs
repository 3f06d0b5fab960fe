// Plays examples/web/play.html with the mouse, then tries the other builds. See builds.py.
const { createRequire } = require("node:module");
const plan = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const { chromium } = createRequire(plan.package)("playwright-core");

// These run in the page. Frames are drawn only when asked for, since there is no GPU.
function holdFrames() {
  let [next, now] = [null, 0];
  window.requestAnimationFrame = (callback) => (next = callback) && 1;
  window.frame = (ms = 125) => next((now += ms));
  performance.now = () => now;
}

async function setUp(plan) {
  Object.assign(window, { plan, game: await import("./play.js"), THREE: await import("three") });
  Object.assign(window, await import("hex-terrain"), { world: game.world, seen: { colors: {}, walked: [] } });
  window.cell = (name) => world.map.cell(...plan.cells[name]);
  window.pixelOf = (point) => {
    const { x, y } = point.clone().project(game.camera);
    return [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
  };
  window.patchAt = (point, side) => {
    const [[x, y], patch] = [pixelOf(point), new OffscreenCanvas(side, side).getContext("2d")];
    patch.drawImage(document.querySelector("canvas"), (side >> 1) - Math.floor(x), (side >> 1) - Math.floor(y));
    return patch.getImageData(0, 0, side, side).data;
  };
  window.show = (other) => (world.parent.add(other).remove(world), (world = other));
  frame();
  seen.fog = [world.overlay.fogAt(cell("woods"))];
}

async function walk() {
  for (; game.steps.length; frame()) seen.walked.push(game.scout.position.y);
  seen.arrived = [game.here.q, game.here.r];
  seen.fog.push(world.overlay.fogAt(cell("woods")));
}

async function tryOverlay() {
  async function sample(name, label = "") {
    frame();
    const [side, mean] = [name === "woods" ? 12 : 1, (seen.colors[name + label] = [0, 0, 0, 0])];
    patchAt(world.placeOf(cell(name)), side).forEach((byte, at) => (mean[at % 4] += byte / side ** 2));
  }
  const { overlay, map } = world;
  overlay.fillFog(1);
  for (const name of ["lake", "woods"]) await sample(name, "_in_fog");
  overlay.fillFog(0);
  for (const name of ["lake", "woods", "meadow"]) await sample(name);
  overlay.clearProps(map.within(cell("woods"), 1));
  await sample("woods", "_cleared");
  overlay.clearProps(map.cells, false);
  overlay.setRange([cell("meadow")]);
  await sample("meadow", "_in_range");
  overlay.setRange();
  overlay.setTerritory(map.within(cell("meadow"), 1), "red");
  await sample("meadow", "_owned");
  overlay.setPath([cell("meadow")]);
  await sample("meadow", "_on_path");
}

function tryWater() {
  const places = { lake: cell("lake").top, meadow: cell("meadow").top, river: plan.in_river };
  const patches = () => (frame(400), Object.values(places).map((at) => new Uint32Array(patchAt(new THREE.Vector3(...at), 12).buffer)));
  const [before, after] = [patches(), patches()];
  const counts = before.map((patch, n) => patch.filter((pixel, at) => pixel !== after[n][at]).length);
  seen.moved = Object.fromEntries(Object.keys(places).map((name, n) => [name, counts[n]]));
}

function tryHeights() {
  const at = (name) => [cell(name).top[0], cell(name).top[2]];
  seen.bridge_height = world.placeOf(cell("bridge")).y;
  seen.river_height = world.waterHeightAt(plan.in_river[0], plan.in_river[2]);
  seen.river_bed = world.groundHeightAt(plan.in_river[0], plan.in_river[2]);
  seen.lake_height = world.heightAt(...at("lake"));
  seen.dry_and_off_the_map = [world.waterHeightAt(...at("meadow")), world.heightAt(99, 0)];
  seen.terraces = plan.points.map(([x, , z]) => {
    const ray = new THREE.Raycaster(new THREE.Vector3(x, 9, z), new THREE.Vector3(0, -1, 0));
    const hit = ray.intersectObject(world).find(({ object }) => object.userData.part === "ground");
    return [world.groundHeightAt(x, z), hit.point.y];
  });
}

async function tryLandscape() {
  show(await loadWorld("build/land.glb"));
  seen.landscape = plan.points.map(([x, , z]) => world.groundHeightAt(x, z));
  const stops = [3, 4, 5].map((q) => world.placeOf(world.map.cell(q, 4)));
  const places = Array.from({ length: 41 }, (_, n) => stops[1].clone().lerp(stops[n < 20 ? 0 : 2], Math.abs(n - 20) / 20));
  seen.crossing = places.map(({ x, z }) => world.heightAt(x, z));
  world.overlay.gridOpacity = 0.25;
  world.overlay.setRange(world.map.movementRange(cell("start"), 2).keys());
}

async function tryGlobe() {
  seen.entities_made = 0;
  show(await loadWorld("build/globe/manifest.json", { makeEntity: () => ++seen.entities_made && game.scout.clone() }));
  const focus = new THREE.Vector3(3 * plan.lap + 2, 0, 3);
  game.camera.position.copy(focus).setY(14);
  game.camera.lookAt(focus.x, 0, 2);
  const loading = world.loadAround(focus, 14);
  const asked = world.chunks.filter((chunk) => chunk.isBusy).sort((a, b) => a.distance - b.distance);
  seen.first_loaded = asked[0].entry.chunk;
  await loading;
  frame();
  const [hill, ray] = [world.map.cell(0, 1), new THREE.Raycaster()];
  ray.setFromCamera(world.placeOf(hill, focus).project(game.camera), game.camera);
  seen.picked_laps_away = [world.pick(ray).q, world.pick(ray).r];
  const pickAt = (x) => (ray.setFromCamera({ x, y: -0.33 }, game.camera), world.pick(ray));
  seen.gaps_across_the_seam = [-0.94, -0.6, -0.3, 0, 0.3, 0.6, 0.94].filter((x) => !pickAt(x)).length;
  seen.heights_by_lap = [-2, 0, 3].map((lap) => world.heightAt(hill.top[0] + lap * plan.lap, hill.top[2]));
  seen.near_chunks = world.chunks.filter((chunk) => chunk.stage).length;
  seen.all_chunks = world.chunks.length;
  seen.missing = await loadWorld("build/absent.glb").catch((error) => error.message);
}

async function visit(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /THREE\.WebGLProgram/.test(message.text()) && errors.push(message.text()));
  page.setDefaultTimeout(180_000); // it draws without a GPU
  const pixel = (name) => page.evaluate((name) => pixelOf(world.placeOf(cell(name))), name);
  const picture = async (name) => {
    const url = await page.evaluate(() => (frame(), document.querySelector("canvas").toDataURL()));
    require("node:fs").writeFileSync(`${plan.folder}/${name}.png`, url.split(",")[1], "base64");
  };
  await page.addInitScript(holdFrames);
  await page.goto(`${plan.url}play.html`);
  await page.evaluate(setUp, plan);
  await page.mouse.click(...(await pixel("start")));
  await page.evaluate(() => (seen.reach = [...game.reach.keys()].map(({ q, r }) => [q, r])));
  await page.mouse.move(...(await pixel("far_bank")));
  await picture("range");
  await page.mouse.click(...(await pixel("far_bank")));
  for (const step of [walk, tryOverlay, tryWater, tryHeights, tryLandscape, tryGlobe]) {
    await page.evaluate(step);
    if (![tryWater, tryHeights].includes(step)) await picture(step.name);
  }
  return { ...(await page.evaluate(() => seen)), errors };
}

(async () => {
  const browser = await chromium.launch({ executablePath: plan.chromium, args: ["--enable-unsafe-swiftshader"] });
  try {
    console.log(JSON.stringify(await visit(await browser.newPage({ viewport: { width: 480, height: 300 } }))));
  } finally {
    await browser.close();
  }
})();
