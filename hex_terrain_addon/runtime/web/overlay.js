// What a game shows on the cells. It is all in two textures with a texel a cell, so no mesh changes.
import { Color, DataTexture, Matrix4, SRGBColorSpace, Vector4 } from "three";

// A texel of `marks` is: these flags, fog, and the x and z of the top's shift from the grid.
const [HOVER, RANGE, PATH, CLEARED, PRESENT, WET] = [1, 2, 4, 8, 16, 32];
const [FLAGS, FOG, SHIFT_X, SHIFT_Z] = [0, 1, 2, 3];
const LONGEST_SIDE = 4096; // cells further apart than this share a texel

export class Overlay {
  #grid;
  #marks;
  #tints;
  #flagged = new Map(); // texels, by flag

  constructor(map) {
    const grid = (this.#grid = map.grid);
    const [width, height] = textureSize(map);
    const texture = () => new DataTexture(new Uint8Array(4 * width * height), width, height);
    [this.#marks, this.#tints] = [texture(), texture()];
    this.#tints.colorSpace = SRGBColorSpace;
    this.#marks.image.data.forEach((_, at, data) => (data[at] = at % 4 >= SHIFT_X ? 128 : 0));
    this.#marks.needsUpdate = this.#tints.needsUpdate = true;
    const colors = { grid: 0x14181c, hover: 0xffd75e, range: 0x6fc3ff, path: 0xffffff, fog: 0x10141c };
    this.colors = Object.fromEntries(Object.entries(colors).map(([key, hex]) => [key, new Color(hex)]));
    const values = {
      hex_marks: this.#marks,
      hex_tints: this.#tints,
      hex_to_axial: new Vector4(grid.toQ[0], grid.toQ[2], grid.toR[0], grid.toR[2]),
      hex_steps: new Vector4(grid.qStep[0], grid.qStep[2], grid.rStep[0], grid.rStep[2]),
      hex_size: grid.cellSize,
      hex_is_pointy: grid.isPointy,
      hex_from_world: new Matrix4(),
      hex_grid_opacity: 0,
      hex_time: 0,
    };
    for (const [key, color] of Object.entries(this.colors)) values[`hex_${key}_color`] = color;
    this.uniforms = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { value }]));
    this.addCells(map.cells);
  }

  get gridOpacity() {
    return this.uniforms.hex_grid_opacity.value;
  }

  set gridOpacity(opacity) {
    this.uniforms.hex_grid_opacity.value = opacity;
  }

  setHover(cell) {
    this.#flagOnly(HOVER, cell ? [cell] : []);
  }

  setRange(cells = []) {
    this.#flagOnly(RANGE, cells);
  }

  setPath(cells = []) {
    this.#flagOnly(PATH, cells);
  }

  /** A colour of null takes the cells out of any territory. */
  setTerritory(cells, color, opacity = 0.3) {
    const rgb = new Color(color ?? 0).getHex();
    const texel = [rgb >> 16, (rgb >> 8) & 255, rgb & 255, color === null ? 0 : toByte(opacity)];
    for (const cell of cells) this.#tints.image.data.set(texel, this.#texel(cell));
    this.#tints.needsUpdate = true;
  }

  /** From 0, clear, to 1, unexplored. Above 0.75 props are hidden. */
  setFog(cells, amount) {
    for (const cell of cells) this.#marks.image.data[this.#texel(cell) + FOG] = toByte(amount);
    this.#marks.needsUpdate = true;
  }

  /** Every cell, those that are not loaded yet too. */
  fillFog(amount) {
    const { data } = this.#marks.image;
    for (let at = FOG; at < data.length; at += 4) data[at] = toByte(amount);
    this.#marks.needsUpdate = true;
  }

  fogAt(cell) {
    return this.#marks.image.data[this.#texel(cell) + FOG] / 255;
  }

  clearProps(cells, areCleared = true) {
    this.#setFlag(CLEARED, Array.from(cells, (cell) => this.#texel(cell)), areCleared);
  }

  addCells(cells) {
    const { data } = this.#marks.image;
    for (const cell of cells) {
      const at = this.#texel(cell);
      data[at + FLAGS] |= PRESENT | (cell.waterHeight === null ? 0 : WET);
      data[at + SHIFT_X] = 128 + Math.round((127 * cell.shift[0]) / this.#grid.cellSize);
      data[at + SHIFT_Z] = 128 + Math.round((127 * cell.shift[1]) / this.#grid.cellSize);
    }
    this.#marks.needsUpdate = true;
  }

  dispose() {
    this.#marks.dispose();
    this.#tints.dispose();
  }

  #flagOnly(flag, cells) {
    this.#setFlag(flag, this.#flagged.get(flag) ?? [], false);
    this.#flagged.set(flag, Array.from(cells, (cell) => this.#texel(cell)));
    this.#setFlag(flag, this.#flagged.get(flag), true);
  }

  #setFlag(flag, texels, isSet) {
    const { data } = this.#marks.image;
    for (const at of texels) data[at + FLAGS] = isSet ? data[at + FLAGS] | flag : data[at + FLAGS] & ~flag;
    this.#marks.needsUpdate = true;
  }

  /** The texture repeats, so it needs no origin, and a map that wraps needs no special case. */
  #texel(cell) {
    const { width, height } = this.#marks.image;
    const [column, row] = this.#grid.toOffset(cell);
    return 4 * ((((row % height) + height) % height) * width + (((column % width) + width) % width));
  }
}

const toByte = (amount) => Math.round(255 * Math.min(Math.max(amount, 0), 1));

/** The map's columns and rows, and a margin that keeps its opposite rims apart. */
function textureSize({ data, grid, cells }) {
  const places = data.chunks?.map(({ chunk }) => chunk) ?? cells.map((cell) => grid.toOffset(cell));
  const [width, height] = [0, 1].map((axis) => {
    const ends = [Math.min, Math.max].map((end) => places.reduce((a, b) => end(a, b[axis]), places[0]?.[axis] ?? 0));
    return Math.min((ends[1] - ends[0] + 1) * (data.chunk_size ?? 1) + 2, LONGEST_SIDE);
  });
  return [grid.wrapColumns || width, height];
}
