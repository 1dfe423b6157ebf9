// What the page's own drawings share.

import { report } from "./data.js";
import { getElement } from "./dom.js";

/** In pixels. */
const maxPointerDistance = 14;

/**
 * The item nearest to the pointer, or -1 if none is close.
 * @param {number} x
 * @param {number} y
 * @param {Iterable<number>} items
 * @param {(item: number) => number[]} locate
 */
export function findNearest(x, y, items, locate) {
  let [nearest, minDistance] = [-1, maxPointerDistance];
  for (const item of items) {
    const position = locate(item);
    const distance = Math.hypot(position[0] - x, position[1] - y);
    if (distance < minDistance) [nearest, minDistance] = [item, distance];
  }
  return nearest;
}

/** @type {WeakMap<Element, () => void>} */
const redrawByCanvas = new WeakMap();

/**
 * Returns a function that draws a canvas as wide as its holder, which `redrawCanvases` calls again.
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLElement} container
 * @param {(size: {width: number, density: number}) => void} draw
 */
export function drawAtWidth(canvas, container, draw) {
  const redraw = () => {
    const width = container.clientWidth;
    if (width === 0) return; // hidden
    // Twice the screen's dots keep it sharp on paper.
    draw({ width, density: Math.max(2, devicePixelRatio) });
    canvas.style.width = `${width}px`;
  };
  redrawByCanvas.set(canvas, redraw);
  return redraw;
}

export function redrawCanvases() {
  for (const canvas of document.querySelectorAll("canvas")) {
    const redraw = redrawByCanvas.get(canvas);
    if (redraw) redraw();
  }
}

/** After a tap, a tip goes by itself in this many ms, since no pointer will leave. */
const touchTooltipTimeout = 2500;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let tooltipTimer;

function hideTooltip() {
  getElement("tip").hidden = true;
}

/**
 * Shows beside the pointer what `describe` says of the place under it, unless that is nothing.
 * @param {HTMLElement} element
 * @param {(x: number, y: number) => string} describe
 */
export function attachTooltip(element, describe) {
  const tooltip = getElement("tip");
  /** @param {PointerEvent} event */
  const showTooltip = (event) => {
    tooltip.textContent = describe(event.offsetX, event.offsetY);
    tooltip.hidden = tooltip.textContent === "";
    const [left, top] = [event.clientX + 14, event.clientY + 16];
    tooltip.style.left = "0";
    tooltip.style.left = `${Math.max(0, Math.min(left, document.documentElement.clientWidth - tooltip.offsetWidth - 8))}px`;
    tooltip.style.top = `${Math.min(top, innerHeight - tooltip.offsetHeight - 8)}px`;
    clearTimeout(tooltipTimer);
    if (event.pointerType === "touch") tooltipTimer = setTimeout(hideTooltip, touchTooltipTimeout);
  };
  element.onpointermove = (event) => event.pointerType !== "touch" && showTooltip(event);
  element.onpointerleave = (event) => event.pointerType !== "touch" && hideTooltip();
  element.onpointerup = (event) => event.pointerType === "touch" && showTooltip(event);
  for (const type of ["pointerdown", "wheel", "touchmove"]) addEventListener(type, hideTooltip, { passive: true });
}

/**
 * Clears a canvas to white, with `density` dots to a pixel of the page.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @param {number} density
 */
export function resetCanvas(canvas, width, height, density) {
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(density, density);
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.textBaseline = "middle";
  setFont(context, 11);
  return context;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 */
export function setFont(context, size, bold = false) {
  context.font = `${bold ? "600 " : ""}${size}px system-ui, Helvetica, Arial, sans-serif`;
}

/**
 * Cuts a text that is wider than `width`: a phrase at its end, and an id, which may differ only there, in the middle.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} width
 */
export function truncateText(context, text, width) {
  const characters = [...text];
  let shown = text;
  for (
    let kept = Math.min(characters.length, Math.floor(width / 3));
    kept > 3 && context.measureText(shown).width > width;
  ) {
    --kept;
    const tail = text.includes(" ") ? 0 : Math.floor(kept / 3);
    shown = [...characters.slice(0, kept - tail), "…", ...characters.slice(characters.length - tail)].join("");
  }
  return shown;
}

/**
 * Returns a function that writes a label centred on a place, unless it would touch an earlier one or leave the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {{width: number, height: number}} size
 */
export function createLabelWriter(context, { width, height }) {
  /** @type {number[][]} */
  const taken = [];
  Object.assign(context, { textAlign: "center", lineJoin: "round", lineWidth: 3.5, strokeStyle: "#ffffffe6" });
  context.fillStyle = report.colours.ink;
  return (/** @type {string} */ text, /** @type {number} */ centre, /** @type {number} */ y, spacing = 13) => {
    if (centre < 0 || centre > width || y < 7 || y > height - 7) return false;
    const half = context.measureText(text).width / 2 + 3;
    const x = Math.min(Math.max(centre, half), width - half);
    if (taken.some(([ox, oy, other]) => Math.abs(x - ox) < half + other && Math.abs(y - oy) < spacing)) return false;
    taken.push([x, y, half]);
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
    return true;
  };
}
