// Prints the corners of the ground's triangles in a compressed .glb, as three.js's Draco reads them.
const fs = require("node:fs");

const folder = "node_modules/three/examples/jsm/libs/draco/gltf/";
const source = `${fs.readFileSync(`${folder}draco_decoder.js`)}; return DracoDecoderModule`;
const file = fs.readFileSync(process.argv[2]);
const end = 20 + file.readUInt32LE(12);
const gltf = JSON.parse(file.subarray(20, end));

function cornersOf(draco, { bufferView, attributes }, origin = [0, 0, 0]) {
  const { byteOffset, byteLength } = gltf.bufferViews[bufferView];
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  const [values, face] = [new draco.DracoFloat32Array(), new draco.DracoInt32Array()];
  const start = end + 8 + byteOffset;
  decoder.DecodeArrayToMesh(file.subarray(start, start + byteLength), byteLength, mesh);
  const positions = decoder.GetAttributeByUniqueId(mesh, attributes.POSITION);
  decoder.GetAttributeFloatForAllPoints(mesh, positions, values);
  return Array.from({ length: mesh.num_faces() }, (_, number) => {
    decoder.GetFaceFromMesh(mesh, number, face);
    const vertices = [0, 1, 2].map((corner) => face.GetValue(corner));
    return vertices.map((vertex) => origin.map((at, axis) => at + values.GetValue(3 * vertex + axis)));
  });
}

new Function("require", "__dirname", source)(require, folder)().then((draco) => {
  const grounds = gltf.nodes.filter(({ name }) => name.startsWith("ground_"));
  const triangles = grounds.flatMap(({ mesh, translation }) =>
    gltf.meshes[mesh].primitives.flatMap(({ extensions }) =>
      cornersOf(draco, extensions.KHR_draco_mesh_compression, translation),
    ),
  );
  console.log(JSON.stringify(triangles));
});
