// Adds the overlay and moving water to the materials that a build comes with.
import { MeshDepthMaterial } from "three";
import { CELLS_GLSL, WATER_GLSL } from "./shader.js";

const DECLARATIONS = /* glsl */ `
uniform sampler2D hex_marks, hex_tints;
uniform vec4 hex_to_axial, hex_steps;
uniform vec3 hex_grid_color, hex_hover_color, hex_range_color, hex_path_color, hex_fog_color;
uniform float hex_size, hex_grid_opacity, hex_time;
uniform bool hex_is_pointy;
uniform mat4 hex_from_world;
varying vec2 hex_point, hex_flow, hex_shore;
${CELLS_GLSL}
${WATER_GLSL}`;

const PLACE = /* glsl */ `
mat4 hex_model = hex_from_world * modelMatrix;
#ifdef USE_INSTANCING
  hex_model *= instanceMatrix;
#endif
hex_point = (hex_model * vec4(transformed, 1.0)).xz;`;

const overlay = (marks) => /* glsl */ `
vec4 hex_color = hex_overlay(hex_point, length(fwidth(hex_point)) / (2.0 * hex_size), ${marks});
outgoingLight = outgoingLight * (1.0 - hex_color.a) + hex_color.rgb;
diffuseColor.a = mix(diffuseColor.a, 1.0, hex_color.a);`;

const water = (motion) => ({
  attribute: "attribute vec2 hex_flow_uv, hex_shore_uv;",
  vertex: "hex_flow = hex_flow_uv; hex_shore = hex_shore_uv;",
  before: /* glsl */ `
vec2 hex_place = hex_point / hex_size;
normal = normalize(normal - mat3(viewMatrix) * hex_ripple_slope(hex_place, hex_shore, hex_time));
diffuseColor = hex_water_color(diffuseColor, ${motion}, hex_place, hex_shore, hex_time);
totalEmissiveRadiance += hex_lava_glow(hex_place, hex_shore, hex_time);`,
  after: overlay(2),
});

// By kind: what is added to the vertex shader, before lighting and after it.
const KINDS = {
  ground: { after: overlay(1) },
  tile: { after: overlay(2) },
  structure: { after: overlay(0) },
  water: water("hex_waves(hex_place, hex_shore, hex_time)"),
  river: water("hex_current(hex_flow, hex_shore, hex_time)"),
  prop: { vertex: "if (hex_hides_props(hex_model[3].xz)) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);", after: overlay(0) },
  merged: { first: "if (hex_hides_props(hex_point)) discard;", after: overlay(0) },
};

export class Materials {
  #uniforms;
  #made = new WeakMap(); // by the original, and then by kind
  #shadows = {};

  constructor(uniforms) {
    this.#uniforms = uniforms;
  }

  dress(mesh, kind) {
    const { geometry, material } = mesh;
    if (kind === "river" || kind === "water") {
      const { flow, shore } = waterUvs(geometry, material);
      if (flow) geometry.setAttribute("hex_flow_uv", flow);
      else kind = "water";
      if (shore) geometry.setAttribute("hex_shore_uv", shore);
    }
    if (!this.#made.has(material)) this.#made.set(material, {});
    mesh.material = this.#made.get(material)[kind] ??= this.#patched(material.clone(), kind);
    if (kind === "prop" || kind === "merged") {
      mesh.customDepthMaterial = this.#shadows[kind] ??= this.#patched(new MeshDepthMaterial(), kind);
    }
    mesh.receiveShadow = true;
    mesh.castShadow = !material.transparent;
  }

  #patched(material, kind) {
    const { attribute = "", vertex = "", first = "", before = "", after } = KINDS[kind];
    const insert = (text, anchor, code) => text.replace(anchor, `${code}\n${anchor}`);
    material.defaultAttributeValues = { hex_flow_uv: [0, 0], hex_shore_uv: [1.5, 0] }; // open water
    material.customProgramCacheKey = () => `hex-terrain ${kind}`;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      let text = insert(shader.vertexShader, "void main() {", DECLARATIONS + attribute);
      shader.vertexShader = insert(text, "#include <logdepthbuf_vertex>", PLACE + vertex);
      text = insert(shader.fragmentShader, "void main() {", DECLARATIONS);
      text = insert(text, "#include <clipping_planes_fragment>", first);
      text = insert(text, "#include <emissivemap_fragment>", before);
      shader.fragmentShader = insert(text, "#include <opaque_fragment>", after);
    };
    return material;
  }
}

/** A texture has the first set. A lightmap has the second, and moves the flow to the last. */
function waterUvs({ attributes: { uv, uv1, uv2, uv3, texcoord_4: fifth } }, material) {
  const afterTexture = uv3 ? (fifth ?? uv1) : (uv2 ?? uv1);
  return { flow: material.map ? afterTexture : uv, shore: uv3 && uv2 };
}
