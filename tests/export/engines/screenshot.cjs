// Saves a picture of a .glb as three.js draws it. See view.py for the plan.
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const plan = JSON.parse(process.argv[2]);
const { chromium } = createRequire(plan.package)("playwright-core");

const THREE_FOLDER = join(dirname(plan.package), "node_modules/three");
const PAGE = `<body style="margin: 0">
<script type="importmap">{"imports": {"three": "/build/three.module.js"}}</script>`;

async function draw(view) {
  const THREE = await import("/build/three.module.js");
  const { GLTFLoader } = await import("/examples/jsm/loaders/GLTFLoader.js");
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync("/map.glb")).scene);
  scene.background = new THREE.Color(0xdde4ea);
  scene.traverse((node) => {
    if (view.level !== null && "lod" in node.userData) node.visible = node.userData.lod === view.level;
  });
  const sun = new THREE.DirectionalLight(0xffffff, view.sun ? 0.75 * Math.PI : 0);
  sun.position.set(-2, 2.5, 1);
  scene.add(sun, new THREE.AmbientLight(0xffffff, (view.sun ? 0.45 : 1) * Math.PI));

  const [eye, target] = [view.eye, view.target].map((place) => new THREE.Vector3(...place));
  const near = eye.distanceTo(target) / 20;
  const camera = new THREE.PerspectiveCamera(view.fov, view.size[0] / view.size[1], near, near * 400);
  camera.position.copy(eye);
  camera.lookAt(target);
  const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.setSize(...view.size);
  document.body.append(renderer.domElement);
  renderer.render(scene, camera);
}

// Every request is answered from the disk, so no server runs.
function answer(route) {
  const { pathname } = new URL(route.request().url());
  if (pathname === "/") return route.fulfill({ contentType: "text/html", body: PAGE });
  return route.fulfill({ path: pathname === "/map.glb" ? plan.file : join(THREE_FOLDER, pathname) });
}

(async () => {
  const args = ["--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath: plan.chromium, args });
  try {
    const page = await browser.newPage({ viewport: { width: plan.size[0], height: plan.size[1] } });
    await page.route("**/*", answer);
    await page.goto("http://viewer.invalid/");
    await page.evaluate(draw, plan);
    await page.screenshot({ path: plan.picture, timeout: 120_000 });
  } finally {
    await browser.close();
  }
})();
