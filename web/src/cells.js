// A module in single cells: its score by cell type, and on the file's own embedding.

import { extent, groups, mean, sort, ticks } from "d3-array";
import { attachTooltip, createLabelWriter, drawAtWidth, findNearest, resetCanvas, setFont } from "./canvas.js";
import { truncateText } from "./canvas.js";
import { getGroupTitle, getTraits, report, unpackJson } from "./data.js";
import { makeElement, makeLinkButton, makePanel } from "./dom.js";
import { formatFixed, formatInteger } from "./format.js";
import { getRampColour } from "./heatmap.js";
import { rankLabelPositions } from "./label_positions.js";
import { savePicture } from "./save.js";
import { makeNumberColumn, makeTable } from "./table.js";

/** Further groups would cover the embedding with their names. */
const maxLabelledLevels = 30;
/** The colours end where this share of the cells lies beyond them, so that a few cells cannot wash out the rest. */
const clippedFraction = 0.002;

/** @type {number | undefined} The reader's choice of column, which holds for every module. */
let chosenGrouping;

/**
 * @param {Group} group
 * @returns {Promise<CellScores> | undefined} nothing for a cluster that is not one of the modules
 */
export function loadScores({ scores }) {
  return scores === undefined ? undefined : unpackJson(scores);
}

/**
 * The nonempty levels of a column, by decreasing median. The cells without a value count as one level.
 * @param {Cells} cells
 * @param {CellScores} scores
 * @param {number} grouping
 * @returns {LevelScores[]}
 */
export function listLevelScores(cells, { spreads }, grouping) {
  const { levels } = getTraits()[cells.groupings[grouping]];
  return spreads[grouping]
    .map(([count, ...quantiles], level) => ({ name: levels[level] ?? "(no label)", count, quantiles }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.quantiles[2] - a.quantiles[2]);
}

/**
 * @param {Group} group
 * @param {LevelScores[]} levels
 */
function makeBoxPlotTable(group, levels) {
  const [low = 0, high = 0] = extent([0, ...levels.flatMap(({ quantiles }) => quantiles)]);
  /**
   * @param {string} className
   * @param {number} from
   * @param {number} to
   */
  const makeBar = (className, from, to) => {
    const span = makeElement("span", { className });
    span.style.left = `${(100 * (from - low)) / (high - low || 1)}%`;
    span.style.width = `${(100 * (to - from)) / (high - low || 1)}%`;
    return span;
  };
  /** @param {LevelScores} level */
  const makeBoxPlot = ({ quantiles: [minimum, lower, median, upper, maximum] }) => {
    const parts = [
      makeBar("zero", 0, 0),
      makeBar("whisker", minimum, maximum),
      makeBar("half", lower, upper),
      makeBar("median", median, median),
    ];
    const container = makeElement("div", { className: "box" }, ...parts);
    container.style.color = group.rim;
    return container;
  };
  /** @type {TableColumn<LevelScores>[]} */
  const columns = [
    { name: "Group", kind: "name", value: ({ name }) => name },
    makeNumberColumn("Cells", ({ count }) => count, 0),
    makeNumberColumn("Median", ({ quantiles }) => quantiles[2]),
    {
      name: "Score",
      value: ({ quantiles }) => quantiles[4],
      show: makeBoxPlot,
      more: ({ quantiles }) => `5%, 25%, 50%, 75% and 95%: ${quantiles.map((value) => formatFixed(value)).join(", ")}`,
    },
  ];
  const { container } = makeTable(columns, levels);
  const axis = makeElement("div", { className: "box axis" });
  for (const value of ticks(low, high, 4)) {
    const tick = makeBar("tick", value, value);
    tick.append(`${value}`.replace("-", "−"));
    axis.append(tick);
  }
  const footer = makeElement("tr", {}, makeElement("td", { colSpan: columns.length - 1 }), makeElement("td", {}, axis));
  container.children[0].append(makeElement("tfoot", {}, footer));
  return container;
}

/**
 * Labels the levels where their cells are densest, by decreasing mean score, as far as the labels fit.
 * @param {CanvasRenderingContext2D} context
 * @param {{trait: Trait, scores: number[], positions: Map<number, Pair>}} plot
 * @param {{width: number, height: number}} size
 */
function labelLevels(context, { trait, scores, positions }, size) {
  const labelledCells = [...positions].filter(([cell]) => trait.values[cell] !== null);
  const levels = groups(labelledCells, ([cell]) => Number(trait.values[cell]));
  const writeLabel = createLabelWriter(context, size);
  setFont(context, 11, true);
  context.lineWidth = 5; // the halo must contrast with the darkest cells
  const ranked = sort(levels, ([, members]) => -Number(mean(members, ([cell]) => scores[cell])));
  for (const [level, members] of ranked.slice(0, maxLabelledLevels)) {
    const text = truncateText(context, trait.levels[level], 130);
    rankLabelPositions(members.map(([, position]) => position)).some(([x, y]) => writeLabel(text, x, y));
  }
}

/**
 * Draws the cells, and returns a function that describes any place among them.
 * @param {HTMLCanvasElement} canvas
 * @param {{embedding: Embedding, group: Group, scores: number[], trait?: Trait}} getEmbeddingPlot
 * @param {{width: number, density: number}} size
 * @returns {(x: number, y: number) => string}
 */
function drawEmbedding(canvas, { embedding, group, scores, trait }, { width, density }) {
  const [margin, keyHeight, maxHeight] = [8, 24, 380];
  const [across, down] = [embedding.x, embedding.y].map((values) => extent(values, (value) => value)[1] || 1);
  const k = Math.min((width - 2 * margin) / across, maxHeight / down);
  const [left, bottom] = [(width - k * across) / 2, margin + k * down];
  const context = resetCanvas(canvas, width, bottom + margin + keyHeight, density);

  // High scores are drawn last, so that a rare program is not buried.
  const rankedCells = [...scores.keys()]
    .filter((cell) => embedding.x[cell] !== null)
    .sort((a, b) => scores[a] - scores[b]);
  const clipped = Math.floor(clippedFraction * rankedCells.length);
  const [low, high] = [scores[rankedCells[clipped]], scores[rankedCells[rankedCells.length - 1 - clipped]]];
  /** @type {Map<number, Pair>} */
  const positions = new Map(
    rankedCells.map((cell) => [cell, [left + k * Number(embedding.x[cell]), bottom - k * Number(embedding.y[cell])]])
  );
  const ramp = report.colours.score;
  const radius = Math.min(4, Math.max(1.6, 100 / Math.sqrt(rankedCells.length)));
  for (const [cell, [x, y]] of positions) {
    context.fillStyle = getRampColour(ramp, (scores[cell] - low) / (high - low || 1));
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
  const keyLine = bottom + margin + keyHeight / 2;
  ramp.forEach((colour, i) => {
    context.fillStyle = colour;
    context.fillRect(34 + i, keyLine - 5, 2, 10);
  });
  context.fillStyle = report.colours.muted;
  context.fillText(formatFixed(low, 1), 4, keyLine);
  context.fillText(
    `${formatFixed(high, 1)}  score of ${getGroupTitle(group).toLowerCase()}`,
    40 + ramp.length,
    keyLine
  );
  if (trait) labelLevels(context, { trait, scores, positions }, { width, height: bottom + margin });

  return (x, y) => {
    const cell = findNearest(x, y, positions.keys(), (other) => positions.get(other) || []);
    if (cell < 0) return "";
    const level = trait ? trait.values[cell] : null;
    return `${trait && level !== null ? `${trait.levels[level]}\n` : ""}Score ${formatFixed(scores[cell], 1)}`;
  };
}

/**
 * Fills `container` with a panel for each of the two.
 * @param {Group} group
 * @param {Cells} cells
 * @param {HTMLElement} container
 */
export async function addCellPanels(group, cells, container) {
  const scores = await loadScores(group);
  if (!scores || !container.isConnected) return;
  const { groupings, embedding } = cells;
  // Its tests come with the closest first.
  const best = group.traits.find(({ trait }) => groupings.includes(trait));
  let grouping = chosenGrouping === undefined ? Math.max(0, best ? groupings.indexOf(best.trait) : 0) : chosenGrouping;
  /** @type {(() => void)[]} */
  const drawings = [];
  if (embedding) {
    const canvas = makeElement("canvas", {
      id: "embedding",
      ariaLabel: `${getGroupTitle(group)} on the ${embedding.name}`,
    });
    const getEmbeddingPlot = () => ({
      embedding,
      group,
      scores: scores.shown,
      trait: getTraits()[groupings[grouping]],
    });
    const sample =
      scores.shown.length < cells.count ? `A random ${formatInteger(scores.shown.length)} of the cells. ` : "";
    const save = makeLinkButton("Save as PNG", () =>
      savePicture(`${getGroupTitle(group)} ${embedding.name}`, (exportCanvas, density) =>
        drawEmbedding(exportCanvas, getEmbeddingPlot(), { width: 520, density })
      )
    );
    const part = makePanel(
      "on-embedding",
      `Score on the ${embedding.name}`,
      canvas,
      makeElement("p", { className: "help" }, sample, save)
    );
    container.append(part);
    drawings.push(
      drawAtWidth(canvas, part, (size) => attachTooltip(canvas, drawEmbedding(canvas, getEmbeddingPlot(), size)))
    );
  }
  if (groupings.length > 0) {
    const choice = makeElement("select", {}, ...groupings.map((trait) => new Option(getTraits()[trait].name)));
    choice.selectedIndex = grouping;
    choice.ariaLabel = "The column to group the cells by";
    const table = makeElement("div");
    const help =
      `Of all ${formatInteger(cells.count)} cells, in standard deviations from their mean. ` +
      "A box holds half of a group's cells, and its line 90%.";
    const part = makePanel("by-group", "Score by", table, makeElement("p", { className: "help" }, help));
    part.children[0].append(choice);
    container.append(part);
    drawings.push(() => table.replaceChildren(makeBoxPlotTable(group, listLevelScores(cells, scores, grouping))));
    choice.onchange = () => {
      grouping = chosenGrouping = choice.selectedIndex;
      for (const draw of drawings) draw();
    };
  }
  for (const draw of drawings) draw();
}
