import { blankCanvas } from "./dom.js";

/** Draws on a square of 32 units a side, whatever its size in pixels. */
export class Pen {
  /** @param {number} size */
  constructor(size) {
    this.context = blankCanvas(size, size);
    this.context.scale(size / 32, size / 32);
    this.context.lineCap = "round";
    this.context.lineJoin = "round";
  }

  get canvas() {
    return this.context.canvas;
  }

  /**
   * @param {string} path As in SVG.
   * @param {string} colour
   * @param {string} [outline]
   */
  fill(path, colour, outline) {
    if (outline) this.stroke(path, outline, 2.6);
    this.context.fillStyle = colour;
    this.context.fill(new Path2D(path));
  }

  /**
   * @param {string} path
   * @param {string} colour
   * @param {number} width
   */
  stroke(path, colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(new Path2D(path));
  }

  /**
   * The first letter of a name, in the middle.
   * @param {string} name
   * @param {string} colour
   */
  initial(name, colour) {
    this.context.fillStyle = colour;
    this.context.font = "bold 13px system-ui, sans-serif";
    this.context.textAlign = "center";
    this.context.fillText(([...name][0] ?? "").toUpperCase(), 16, 20.7);
  }

  /**
   * Draws smaller, around another centre.
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   * @param {() => void} draw
   */
  inset(x, y, scale, draw) {
    this.context.save();
    this.context.transform(scale, 0, 0, scale, x - 16 * scale, y - 16 * scale);
    draw();
    this.context.restore();
  }
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function circle(x, y, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
export function box(x, y, width, height) {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}
