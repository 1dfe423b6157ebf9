// Starts file downloads.

import { report } from "./data.js";
import { makeElement } from "./dom.js";

/**
 * @param {string} title
 * @param {string} extension
 * @param {Blob} content
 */
export function saveFile(title, extension, content) {
  const stem = title
    .toLowerCase()
    .replace(/[^a-z0-9.]+/g, "_")
    .slice(0, 80);
  makeElement("a", { href: URL.createObjectURL(content), download: `${stem}.${extension}` }).click();
}

/**
 * @param {string} title
 * @param {"txt" | "tsv"} extension
 * @param {string[]} lines
 */
export function saveLines(title, extension, lines) {
  const type = extension === "tsv" ? "text/tab-separated-values" : "text/plain";
  saveFile(title, extension, new Blob([lines.join("\n"), "\n"], { type }));
}

/**
 * @param {string} title
 * @param {number[]} genes
 */
export function saveGeneList(title, genes) {
  saveLines(
    `${title} genes`,
    "txt",
    genes.map((gene) => report.genes.names[gene])
  );
}

/**
 * Saves what `draw` puts on a canvas, at three dots to a pixel.
 * @param {string} title
 * @param {(canvas: HTMLCanvasElement, density: number) => unknown} draw
 */
export function savePicture(title, draw) {
  const canvas = makeElement("canvas");
  draw(canvas, 3);
  canvas.toBlob((picture) => picture && saveFile(title, "png", picture));
}
