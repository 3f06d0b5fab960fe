// Fetches a build's files. Every failure names the file.
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

let sharedLoader;

export class Files {
  constructor(url, loader) {
    this.base = new URL(url, globalThis.location);
    this.loader = loader ?? (sharedLoader ??= decodingLoader());
  }

  async text(name) {
    const url = new URL(name, this.base);
    const response = await fetch(url).catch((cause) => fail(url, cause.message, cause));
    return response.ok ? response.text() : fail(url, `the server answered ${response.status}`);
  }

  async scene(name) {
    const url = new URL(name, this.base);
    if (url.pathname.endsWith(".fbx")) fail(url, "build a .glb, with --preset web");
    const gltf = await this.loader.loadAsync(url.href).catch((cause) => fail(url, cause.message, cause));
    return gltf.scene;
  }
}

/** Draco's decoder is fetched only if a file needs it. */
function decodingLoader() {
  return new GLTFLoader().setDRACOLoader(new DRACOLoader()).setMeshoptDecoder(MeshoptDecoder);
}

function fail(url, why, cause) {
  throw new Error(`Cannot load ${url}: ${why}`, { cause });
}
