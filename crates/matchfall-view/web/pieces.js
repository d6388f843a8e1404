// How pieces look. Each of the first eight colours has a shape of its own.

import { drawOver, drawUnder } from "#ground";
/** @import { Ground, Look } from "#types" */

/** Hue, saturation and lightness. */
const PALETTE = [
  [354, 85, 60],
  [214, 90, 60],
  [138, 58, 46],
  [47, 96, 54],
  [272, 72, 66],
  [26, 95, 56],
  [184, 72, 47],
  [324, 85, 73],
  [220, 20, 90],
];
export const COLOUR_NAMES = [
  "red heart",
  "blue circle",
  "green square",
  "yellow star",
  "purple diamond",
  "orange hexagon",
  "cyan triangle",
  "pink cross",
];

/**
 * @param {number[]} radii The distance of each corner, clockwise from the top.
 * @param {number} [down]
 */
function polygon(radii, down = 0) {
  const path = new Path2D();
  radii.forEach((radius, nth) => {
    const angle = (2 * Math.PI * nth) / radii.length;
    path.lineTo(radius * Math.sin(angle), down - radius * Math.cos(angle));
  });
  path.closePath();
  return path;
}

// Shapes lie in a square from -1 to 1.
const CIRCLE = new Path2D("M0-.7a.7.7 0 1 0 .001 0z");
const TILE = new Path2D("M-.8-.8h1.6v1.6h-1.6z");
const SHAPES = [
  new Path2D("M0 .7C-1.2-.1-.6-1.05 0-.42C.6-1.05 1.2-.1 0 .7z"),
  CIRCLE,
  new Path2D("M-.58-.58h1.16v1.16h-1.16z"),
  polygon(
    Array.from({ length: 10 }, (_, nth) => (nth % 2 ? 0.45 : 0.8)),
    0.06,
  ),
  polygon([0.8, 0.7, 0.8, 0.7]),
  polygon(Array(6).fill(0.74)),
  polygon([0.86, 0.84, 0.84], 0.16),
  new Path2D("M-.28-.68h.56v.4h.4v.56h-.4v.4h-.56v-.4h-.4v-.56h.4z"),
];

/**
 * @param {number} colour
 * @param {number} [lighter]
 */
function shade(colour, lighter = 0) {
  const [hue, saturation, lightness] =
    colour < 0
      ? [222, 14, 68]
      : (PALETTE[colour] ?? [(colour * 137.508) % 360, 70, 66 + (colour % 3) * 7]);
  return `hsl(${hue} ${saturation}% ${lightness + lighter}%)`;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} shape
 * @param {number} colour
 */
function body(pen, shape, colour) {
  const gloss = pen.createLinearGradient(0, -0.9, 0, 0.9);
  gloss.addColorStop(0, shade(colour, 12));
  gloss.addColorStop(1, shade(colour, -5));
  pen.lineJoin = "round";
  pen.lineWidth = 0.26;
  pen.strokeStyle = shade(colour, -22);
  pen.stroke(shape);
  pen.lineWidth = 0.15;
  pen.fillStyle = pen.strokeStyle = gloss;
  pen.stroke(shape);
  pen.fill(shape);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number[]} circle Its centre and radius.
 */
function dot(pen, colour, [x, y, radius]) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen */
function bomb(pen) {
  dot(pen, "#9aa3c0", [0, 0, 0.86]);
  dot(pen, "#232438", [0, 0, 0.79]);
  dot(pen, "#fff", [0, 0, 0.15]);
  for (let nth = 0; nth < 7; nth++) {
    dot(pen, shade(nth), [0.5 * Math.sin(nth * 0.898), 0.5 * Math.cos(nth * 0.898), 0.15]);
  }
}

/** @param {CanvasRenderingContext2D} pen */
function acorn(pen) {
  pen.fillStyle = "#dba15b";
  pen.fill(new Path2D("M-.58-.15h1.16C.6 .45 .25 .7 0 .88C-.25 .7-.6 .45-.58-.15z"));
  pen.fillStyle = "#84512a";
  pen.fill(new Path2D("M-.74-.05C-.74-.75 .74-.75 .74-.05zM-.08-.5l.06-.38h.2l-.08.38z"));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Look} look
 */
function paint(pen, { kind, colour, label }) {
  if (kind === "bomb") return bomb(pen);
  if (kind === "ingredient") return acorn(pen);
  const isRound = kind === "ball" || colour < 0;
  const shape = label.length > 2 ? TILE : isRound ? CIRCLE : SHAPES[colour % SHAPES.length];
  if (kind === "ball") pen.scale(1.14, 1.14);
  if (kind === "wrapped") {
    body(pen, TILE, colour);
    pen.fillStyle = "#fffd";
    pen.fill(TILE);
    pen.scale(0.8, 0.8);
  }
  body(pen, shape, colour);
  if (kind.endsWith("striped")) {
    pen.save();
    pen.clip(shape);
    pen.rotate(kind === "row_striped" ? 0 : Math.PI / 2);
    pen.fillStyle = "#fff";
    for (const middle of [-0.38, 0, 0.38]) pen.fillRect(-1, middle - 0.09, 2, 0.18);
    pen.restore();
  }
  // Browsers refuse fonts of less than a pixel, so the label is drawn large and scaled down.
  pen.scale(0.01, 0.01);
  pen.font = `700 ${label.length > 3 ? 74 : 84}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillStyle = "#15172b";
  pen.fillText(label, 0, kind === "ball" || label.length > 2 || colour !== 6 ? 28 : 44, 164);
}

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();
const MAX_STAMPS = 20_000;

/**
 * A piece drawn once, to be copied wherever it stands.
 * @param {Look} look
 * @param {number} pixels
 */
export function stamp(look, pixels) {
  const key = `${look.kind} ${look.colour} ${look.label} ${pixels}`;
  let canvas = stamps.get(key);
  if (!canvas) {
    if (stamps.size > MAX_STAMPS) stamps.clear();
    canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
    const pen = penOf(canvas);
    pen.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
    paint(pen, look);
    stamps.set(key, canvas);
  }
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * A small picture of one cell.
 * @param {Look | null} look
 * @param {Ground} [ground]
 */
export function icon(look, ground = {}, size = 24) {
  const pixels = Math.round(size * Math.max(2, devicePixelRatio));
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  canvas.style.width = canvas.style.height = `${size}px`;
  canvas.ariaHidden = "true";
  const pen = penOf(canvas);
  pen.scale(pixels, pixels);
  drawUnder(pen, ground, !look);
  if (look) pen.drawImage(stamp(look, pixels), 0, 0, 1, 1);
  drawOver(pen, ground);
  return canvas;
}

/**
 * A cell of a board of numbers, if it holds a piece.
 * @param {number} number
 * @param {boolean} lettered
 * @returns {Look | null}
 */
export function numberLook(number, lettered) {
  const label = lettered ? String.fromCharCode(64 + number) : String(number);
  return number > 0 ? { kind: "plain", colour: number - 1, label } : null;
}

/**
 * A piece of a level. A random one has no colour yet.
 * @param {{kind: string, colour?: string | null}} piece
 * @returns {Look}
 */
export function pieceLook({ kind, colour }) {
  return {
    kind,
    colour: colour ? colour.charCodeAt(0) - 65 : -1,
    label: !colour && kind === "plain" ? "?" : "",
  };
}

/**
 * A Zuma ball: R is red, B blue, and so on.
 * @param {string} letter
 * @returns {Look}
 */
export function ballLook(letter) {
  return { kind: "ball", colour: "RBGYPOCKWADEFHIJLMNQSTUVXZ".indexOf(letter), label: letter };
}
