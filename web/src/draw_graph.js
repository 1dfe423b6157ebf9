// Paints the network.

import { createLabelWriter, resetCanvas, setFont, truncateText } from "./canvas.js";
import { getGeneLabel, getKeyword, report } from "./data.js";
import { formatFixed } from "./format.js";

const maxLabels = 30;
/** The gap between discs, in pixels, from which all links between modules are labelled. */
const minLinkLabelGap = 50;
/** Genes are named once they are this many pixels apart. */
export const minGeneLabelScale = 26;
const sliderGenes = report.sliderData ? [...new Set(report.sliderData.bridges.flat())] : [];

/**
 * From the layout's units to pixels.
 * @param {Scene} scene
 * @param {number} x
 * @param {number} y
 */
export function toPixels({ view, isUpright }, x, y) {
  return [view.x + view.k * (isUpright ? y : x), view.y + view.k * (isUpright ? x : y)];
}

/**
 * @param {Scene} scene
 * @param {number} gene
 */
export function getGenePosition(scene, gene) {
  return toPixels(scene, report.graph.x[gene], report.graph.y[gene]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Iterable<number>} genes
 * @param {number} radius
 */
function fillDots(context, scene, genes, radius) {
  const density = context.getTransform().a;
  for (const gene of genes) {
    const [x, y] = getGenePosition(scene, gene);
    if (x < -radius || y < -radius || x > scene.width + radius || y > scene.height + radius) continue;
    // A sub-pixel circle looks the same as a square, which is faster to fill. One path for all would be far slower.
    if (radius * density < 1.3) {
      context.fillRect(x - 0.89 * radius, y - 0.89 * radius, 1.78 * radius, 1.78 * radius);
      continue;
    }
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Pair[]} links
 */
function strokeLinks(context, scene, links) {
  let segmentCount = 0;
  context.beginPath();
  for (const [a, b] of links) {
    if (!scene.clustering.groupByGene.has(a) || !scene.clustering.groupByGene.has(b)) continue;
    const [[ax, ay], [bx, by]] = [getGenePosition(scene, a), getGenePosition(scene, b)];
    if (
      Math.max(ax, bx) < 0 ||
      Math.max(ay, by) < 0 ||
      Math.min(ax, bx) > scene.width ||
      Math.min(ay, by) > scene.height
    )
      continue;
    context.moveTo(ax, ay);
    context.lineTo(bx, by);
    if (++segmentCount % 256 > 0) continue; // long paths are slow to stroke
    context.stroke();
    context.beginPath();
  }
  context.stroke();
}

/**
 * Returns each link between modules with its ends on the rims of their discs, in pixels.
 * @param {Scene} scene
 */
function locateModuleLinks(scene) {
  return report.graph.moduleLinks.map(({ source, target, r }) => {
    const [a, b] = [report.graph.discs[source], report.graph.discs[target]];
    const distance = Math.hypot(b.x - a.x, b.y - a.y);
    /** @param {number} offset from the centre of `a` */
    const getPoint = (offset) =>
      toPixels(scene, a.x + ((b.x - a.x) * offset) / distance, a.y + ((b.y - a.y) * offset) / distance);
    const isSelected = [source, target].some((module) => report.modules[module] === scene.marked.group);
    return { start: getPoint(a.radius), end: getPoint(distance - b.radius), r, isSelected };
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {boolean} isSelected whether to draw the links of the selected module, or the others
 */
function strokeModuleLinks(context, scene, isSelected) {
  context.save();
  for (const { start, end, r } of locateModuleLinks(scene).filter((link) => link.isSelected === isSelected)) {
    context.strokeStyle = r < 0 ? report.colours.negative : report.colours.muted;
    context.globalAlpha = isSelected ? 1 : scene.marked.group ? 0.2 : 0.4;
    context.lineWidth = (isSelected ? 1.2 : 0.5) + 3 * r ** 4;
    context.setLineDash(r < 0 ? [5, 3] : []);
    context.beginPath();
    context.moveTo(start[0], start[1]);
    context.lineTo(end[0], end[1]);
    context.stroke();
  }
  context.restore();
}

/**
 * Writes r on the links of the selected module, or else on all links if they are few or far enough apart.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {ReturnType<typeof createLabelWriter>} writeLabel
 */
function labelModuleLinks(context, scene, writeLabel) {
  const links = locateModuleLinks(scene);
  const hasRoom = links.length <= maxLabels || scene.view.k * report.graph.discs[0].gap >= minLinkLabelGap;
  for (const { start, end, r, isSelected } of links.toReversed()) {
    if (scene.marked.group ? !isSelected : !hasRoom) continue;
    setFont(context, 10, isSelected);
    context.fillStyle = r < 0 ? report.colours.negative : report.colours.muted;
    [0.5, 0.3, 0.7, 0.15, 0.85].some((t) =>
      writeLabel(`r = ${formatFixed(r)}`, start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1]), 11)
    );
  }
}

/**
 * A cluster is labelled by its number and its best keyword, or else by its hub if it is large enough to need a name.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {ReturnType<typeof createLabelWriter>} writeLabel
 */
function labelClusters(context, scene, writeLabel) {
  const { view } = scene;
  const { groups } = scene.clustering;
  const plain = groups.filter((group) => !getKeyword(group) && group.genes.length * view.k > 60);
  let written = 0;
  for (const group of [...groups.filter(getKeyword), ...plain]) {
    const positions = group.genes.map((gene) => getGenePosition(scene, gene));
    const getMedian = (/** @type {number} */ side) =>
      positions.map((position) => position[side]).sort((a, b) => a - b)[positions.length >> 1];
    // A label would hide a small cluster, so it goes above it with a leader line.
    const isSmall = view.k * Math.sqrt(positions.length) < 60;
    const [x, y] = isSmall ? positions.sort((a, b) => a[1] - b[1])[0] : [getMedian(0), getMedian(1)];
    setFont(context, 12, getKeyword(group) !== "");
    const words = truncateText(context, `${group.name} · ${getKeyword(group) || getGeneLabel(group.genes[0])}`, 190);
    if (!writeLabel(words, x, isSmall ? y - 18 : y, 24)) continue;
    if (isSmall) context.fillRect(x - 0.5, y - 11, 1, 8);
    if (++written === maxLabels) return;
  }
}

/**
 * A module is named under its disc, with its best keyword if there is room, or else across the disc.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {ReturnType<typeof createLabelWriter>} writeLabel
 */
function labelModules(context, scene, writeLabel) {
  const { k } = scene.view;
  scene.clustering.groups.forEach((group, i) => {
    const disc = report.graph.discs[i];
    const [x, y] = toPixels(scene, disc.x, disc.y);
    const availableWidth = k * (2 * disc.radius + disc.gap) - 8;
    const words = availableWidth > 90 && getKeyword(group) ? `${group.name} · ${getKeyword(group)}` : group.name;
    const fitsUnder = k * disc.gap >= 14;
    setFont(context, 11, !fitsUnder);
    writeLabel(
      truncateText(context, words, Math.max(availableWidth, 44)),
      x,
      fitsUnder ? y + k * disc.radius + 10 : y,
      11
    );
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
function drawLabels(context, scene) {
  const writeLabel = createLabelWriter(context, scene);
  const { gene: chosen } = scene.marked;
  if (chosen !== null && scene.clustering.groupByGene.has(chosen)) {
    const [x, y] = getGenePosition(scene, chosen);
    setFont(context, 13, true);
    writeLabel(truncateText(context, getGeneLabel(chosen), 190), x, y + 21);
  }
  (report.sliderData ? labelClusters : labelModules)(context, scene, writeLabel);
  labelModuleLinks(context, scene, writeLabel);
  if (scene.view.k < minGeneLabelScale) return;
  setFont(context, 10);
  context.fillStyle = report.colours.muted;
  for (const gene of scene.clustering.groupByGene.keys()) {
    const [x, y] = getGenePosition(scene, gene);
    if (gene !== chosen && x > 0 && x < scene.width && y > 0 && y < scene.height)
      writeLabel(truncateText(context, getGeneLabel(gene), 90), x, y + 15);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {number} density
 */
export function drawGraph(canvas, scene, density) {
  const context = resetCanvas(canvas, scene.width, scene.height, density);
  const { view, marked } = scene;
  const { groups } = scene.clustering;
  const radius = Math.min(7, Math.max(0.9, 0.36 * view.k));

  strokeModuleLinks(context, scene, false);
  report.graph.discs.forEach((disc, i) => {
    context.beginPath();
    const [x, y] = toPixels(scene, disc.x, disc.y);
    context.arc(x, y, view.k * disc.radius, 0, 2 * Math.PI);
    for (const fillStyle of report.sliderData ? ["#edf4fa"] : ["white", `${groups[i].rim}14`])
      Object.assign(context, { fillStyle }).fill();
    if (report.sliderData || groups[i] !== marked.group) return;
    Object.assign(context, { strokeStyle: groups[i].rim, lineWidth: 2 }).stroke();
  });
  if (report.sliderData) {
    context.fillStyle = "#d3e2ef";
    fillDots(
      context,
      scene,
      sliderGenes.filter((gene) => !scene.clustering.groupByGene.has(gene)),
      0.6 * radius
    );
    context.fillStyle = "#fbeec4";
    if (marked.group)
      fillDots(
        context,
        scene,
        marked.group.genes.filter((gene) => scene.clustering.groupByGene.has(gene)),
        2.2 * radius + 1
      );
  }

  // Lines of at most one device pixel use the canvas's fast path.
  Object.assign(context, { lineWidth: Math.min(1, 0.999 / Math.min(density, 2)), strokeStyle: "#8b949e" });
  context.globalAlpha = Math.min(0.8, 0.04 * view.k * Math.min(density, 2));
  strokeLinks(context, scene, report.graph.positive);
  context.strokeStyle = report.colours.negative;
  context.globalAlpha = Math.min(1, 1.5 * context.globalAlpha);
  context.setLineDash(view.k > 10 ? [4, 3] : []);
  strokeLinks(context, scene, report.graph.negative);
  context.setLineDash([]);
  context.globalAlpha = 1;

  for (const group of groups) {
    context.fillStyle = group.rim;
    fillDots(context, scene, group.genes, radius);
    context.fillStyle = group.colour;
    if (group.colour !== group.rim) fillDots(context, scene, group.genes, 0.7 * radius);
  }
  if (marked.gene !== null && scene.clustering.groupByGene.has(marked.gene)) {
    const [x, y] = getGenePosition(scene, marked.gene);
    context.beginPath();
    context.arc(x, y, radius + 4, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: report.colours.ink, lineWidth: 2 }).stroke();
  }
  strokeModuleLinks(context, scene, true);
  drawLabels(context, scene);
}
