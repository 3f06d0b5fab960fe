// Uses the viewer as a visitor would, and prints what it saw. Standard input has the plan.
const { createRequire } = require("node:module");
const plan = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const { chromium } = createRequire(plan.package)("playwright-core");

async function visit(page) {
  const seen = { errors: [], requests: [], panels: [], pixels: [] };
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("request", (request) => seen.requests.push(request.url()));
  page.setDefaultTimeout(180_000); // it draws without a GPU
  await page.goto(plan.url);
  const viewer = await page.evaluateHandle(() => import("./main.js"));
  const settled = async () => {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
    await page.locator("#status", { hasText: /chunks$/ }).waitFor();
    return viewer.evaluate(({ world }) =>
      world.chunks.filter((chunk) => chunk.stage).map((chunk) => chunk.entry.chunk),
    );
  };
  seen.first = await settled();
  for (const point of plan.points) {
    const pixel = await viewer.evaluate(({ camera }, point) => {
      const { x, y } = camera.position.clone().fromArray(point).project(camera);
      return [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
    }, point);
    await page.mouse.click(...pixel);
    seen.pixels.push(pixel);
    seen.panels.push(await page.locator("#cell:visible :is(h1, dt, dd)").allTextContents());
  }
  await page.screenshot({ path: plan.screenshot, scale: "css" });
  await viewer.evaluate(({ camera, controls }, [x, y, z]) => {
    controls.target.set(x, y, z);
    camera.position.set(x, y + 5, z + 5);
    controls.update();
  }, plan.points[0]);
  seen.near = await settled();
  return seen;
}

(async () => {
  const args = ["--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath: plan.chromium, args });
  try {
    console.log(JSON.stringify(await visit(await browser.newPage({ reducedMotion: "reduce", deviceScaleFactor: 0.5 }))));
  } finally {
    await browser.close();
  }
})();
