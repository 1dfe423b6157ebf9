// A group's expression: genes in rows, under its eigengene and a trait of the samples.

import { deviation as getDeviation, extent, mean as getMean } from "d3-array";
import { resetCanvas, setFont, truncateText } from "./canvas.js";
import { getGeneLabel, getGroupTitle, report } from "./data.js";

const zLimit = 3;
/** The names take this many pixels, or this share of a narrow heatmap. */
const [maxLabelWidth, maxLabelFraction] = [112, 0.27];
const lineHeight = 12;

/**
 * @param {string[]} ramp
 * @param {number} fraction from 0 to 1
 */
export function getRampColour(ramp, fraction) {
  return Number.isNaN(fraction)
    ? report.colours.absent
    : ramp[Math.round(Math.min(1, Math.max(0, fraction)) * (ramp.length - 1))];
}

/** @param {number[]} values */
function computeZScores(values) {
  const [mean, deviation] = [Number(getMean(values)), Number(getDeviation(values))];
  return values.map((value) => (value - mean) / deviation);
}

/**
 * The colour of each value of a trait, and the words that explain the colours.
 * @param {Trait} trait
 */
function colourTrait({ levels, values }) {
  const { categories, sequential, absent } = report.colours;
  const [low = 0, high = 0] = extent(values, (value) => value);
  /** @param {number | null} value */
  const getColour = (value) => {
    if (value === null) return absent;
    return levels.length > 0
      ? categories[value % categories.length]
      : getRampColour(sequential, (value - low) / (high - low || 1));
  };
  const marks = levels.length > 0 ? [...levels.keys()] : [low, (low + high) / 2, high];
  const key = marks.map((value) => [
    levels.length > 0 ? levels[value] : `${Number(value.toPrecision(4))}`,
    getColour(value),
  ]);
  return { getColour, key: values.includes(null) ? [...key, ["unknown", absent]] : key };
}

/**
 * By the trait, and then by the eigengene. A cluster that has none goes by its hub.
 * @param {Heatmap} heatmap
 */
function orderSamples({ eigengene, samples, values, trait }) {
  const level = eigengene || values[0];
  /** @param {number | null} value */
  const replaceMissingWithMax = (value) => (value === null || Number.isNaN(value) ? Number.MAX_VALUE : value);
  return [...samples.keys()].sort(
    (a, b) =>
      (trait ? replaceMissingWithMax(trait.values[a]) - replaceMissingWithMax(trait.values[b]) : 0) ||
      replaceMissingWithMax(level[a]) - replaceMissingWithMax(level[b])
  );
}

/**
 * One dot for each cell, or for the mean of neighbouring cells where they are more than the dots.
 * @param {number[][]} values
 * @param {number[]} order
 * @param {number[]} dots that there are across and down
 */
function paintEntries(values, order, dots) {
  const [width, height] = [order.length, values.length].map((count, side) => Math.min(count, Math.ceil(dots[side])));
  const [sums, counts] = [new Float32Array(width * height), new Float32Array(width * height)];
  values.map(computeZScores).forEach((scores, i) => {
    const start = Math.floor((i * height) / values.length) * width;
    order.forEach((sample, j) => {
      if (Number.isNaN(scores[sample])) return;
      const pixel = start + Math.floor((j * width) / order.length);
      sums[pixel] += scores[sample];
      counts[pixel]++;
    });
  });
  const image = new ImageData(width, height);
  const bytes = new DataView(image.data.buffer);
  sums.forEach((sum, pixel) => {
    const colour = getRampColour(report.colours.diverging, (sum / counts[pixel] + zLimit) / (2 * zLimit));
    bytes.setUint32(4 * pixel, parseInt(`${colour.slice(1)}ff`, 16));
  });
  const canvas = document.createElement("canvas");
  resetCanvas(canvas, width, height, 1).putImageData(image, 0, 0);
  return canvas;
}

/**
 * Draws the scale of z-scores, and then the entries of a trait's key, on as many lines as they need.
 * @param {CanvasRenderingContext2D} context
 * @param {string[][]} key
 * @param {number} top
 * @param {number} width
 * @returns {number} the bottom
 */
function drawLegend(context, key, top, width) {
  const { diverging, muted } = report.colours;
  context.fillStyle = muted;
  context.fillText(`−${zLimit}`, 0, top);
  context.fillText(`+${zLimit}  z-score`, 24 + diverging.length, top);
  diverging.forEach((colour, i) => {
    context.fillStyle = colour;
    context.fillRect(20 + i, top - 5, 2, 10);
  });
  let [x, y] = [180, top];
  for (const [words, colour] of key) {
    const writeLabel = truncateText(context, words, 200);
    const length = 14 + context.measureText(writeLabel).width;
    if (x + length > width) [x, y] = [0, y + 17];
    context.fillStyle = colour;
    context.fillRect(x, y - 5, 10, 10);
    context.fillStyle = muted;
    context.fillText(writeLabel, x + 14, y);
    x += length + 14;
  }
  return y + 10;
}

/**
 * Draws the heatmap, and returns a function that describes any place on it.
 * @param {HTMLCanvasElement} canvas
 * @param {Heatmap} heatmap
 * @param {{width: number, density: number, titled?: boolean}} options
 * @returns {(x: number, y: number) => string}
 */
export function drawHeatmap(canvas, heatmap, { width, density, titled = false }) {
  const { group, samples, genes, values, trait } = heatmap;
  const order = orderSamples(heatmap);
  const labelWidth = Math.min(maxLabelWidth, Math.round(maxLabelFraction * width));
  const { getColour, key } = trait ? colourTrait(trait) : { getColour: () => "", key: [] };
  const [margin, bars] = [titled ? 14 : 0, heatmap.eigengene ? 52 : 0];
  const barsTop = titled ? 26 : 0;
  const top = barsTop + bars + (trait ? 16 : 0);
  const [wide, high] = [width - labelWidth, Math.min(360, 20 * genes.length)];
  const [column, row] = [wide / samples.length, high / genes.length];
  let context = resetCanvas(canvas, 1, 1, 1);
  const columnNames = column < lineHeight ? [] : order.map((sample) => truncateText(context, samples[sample], 90));
  const keyTop = top + high + 20 + Math.max(0, ...columnNames.map((name) => context.measureText(name).width));
  const height = drawLegend(context, key, keyTop, width);

  context = resetCanvas(canvas, width + 2 * margin, height + 2 * margin, density);
  context.translate(margin, margin);
  context.imageSmoothingEnabled = false;
  context.drawImage(paintEntries(values, order, [wide * density, high * density]), 0, top, wide, high);
  const eigengene = (heatmap.eigengene || []).map(Number);
  const maxHeight = eigengene.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  order.forEach((sample, j) => {
    context.fillStyle = group.rim;
    const zero = barsTop + bars / 2 - 2;
    context.fillRect(
      j * column,
      zero,
      column > 3 ? column - 1 : column,
      (-eigengene[sample] / maxHeight) * (bars / 2 - 3)
    );
    context.fillStyle = trait ? getColour(trait.values[sample]) : "transparent";
    context.fillRect(j * column, top - 14, Math.min(column + 0.5, wide - j * column), 10);
  });
  drawLegend(context, key, keyTop, width);

  /**
   * @param {string} text
   * @param {number} y
   */
  const writeLabel = (text, y) => context.fillText(truncateText(context, text, labelWidth - 6), wide + 6, y);
  context.fillStyle = report.colours.muted;
  if (heatmap.eigengene) writeLabel(report.cells ? "Score" : "Eigengene", barsTop + bars / 2 - 2);
  if (trait) writeLabel(trait.name, top - 9);
  context.fillStyle = report.colours.ink;
  genes.forEach((gene, i) => {
    if (row < lineHeight && gene !== group.genes[0]) return;
    setFont(context, 11, gene === group.genes[0]);
    writeLabel(getGeneLabel(gene), top + Math.max(lineHeight / 2, (i + 0.5) * row));
  });
  setFont(context, 14, true);
  if (titled) context.fillText(truncateText(context, getGroupTitle(group), width), 0, 8);
  setFont(context, 11);
  context.textAlign = "right";
  context.rotate(-Math.PI / 2);
  columnNames.forEach((name, j) => context.fillText(name, -(top + high + 5), (j + 0.5) * column));

  return (x, y) => {
    const [sample, i] = [order[Math.floor(x / column)], Math.floor((y - top) / row)];
    if (sample === undefined || i >= genes.length) return "";
    if (i < 0) return samples[sample];
    const value = values[i][sample];
    return `${getGeneLabel(genes[i])}\n${samples[sample]}: ${Number.isNaN(value) ? "missing" : value}`;
  };
}
