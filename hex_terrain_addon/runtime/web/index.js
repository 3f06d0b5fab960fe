export { HexMap } from "./map.js";
export { HexWorld, loadWorld } from "./world.js";
