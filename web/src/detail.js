// The chosen module: its heatmap, genes, sets and traits, and the buttons that save it.

import { attachTooltip, drawAtWidth } from "./canvas.js";
import { addCellPanels, loadScores } from "./cells.js";
import { addPreservation } from "./cohorts.js";
import { catalogue, getFollowedLabel, getGeneLabel, getGroupTitle, getModuleValue, getSetLabel } from "./data.js";
import { getTraitLabel, getTraits, isSignificant, listGenesInSet, patternNoun, report } from "./data.js";
import { residualsLabel, sampleNoun } from "./data.js";
import { getElement, makeElement, makeLinkButton, makePanel, makeSwatch, markBusyUntil } from "./dom.js";
import { hasValues, loadLines, loadValues } from "./expression.js";
import { formatCount, formatFixed, formatInteger } from "./format.js";
import { makeGeneColumns, makeGeneNameColumn } from "./gene_columns.js";
import { drawHeatmap } from "./heatmap.js";
import { getStability } from "./module_list.js";
import { getClosestModules, getSetKey, getTraitKey, missingQReason, rankBy } from "./rankings.js";
import { saveGeneList, saveLines, savePicture } from "./save.js";
import { describeMissingValues, saveWorkbook } from "./save_workbook.js";
import { getShownGroup, selectGene, selectGroup, state, subscribe } from "./state.js";
import { makeNumberColumn, makeQColumn, makeTable } from "./table.js";

/** A table of genes with more columns than this goes under the heatmap, and not beside it. */
const maxSideBySideColumns = 6;
/** Cell types can be more than there are colours, which then repeat in the order of the key. */
const maxCellLevels = 40;
const closestModuleCount = 3;

/** @type {TableColumn<TraitHit>} */
const hazardRatioColumn = makeNumberColumn(
  "Hazard ratio",
  (hit) => hit.hazardRatio,
  2,
  `Per standard deviation of the ${patternNoun}`
);

/** @type {WeakMap<Group, TableView>} So that Back returns to the same rows. */
const geneTableViews = new WeakMap();

/** @param {Group} group */
function describeGroup(group) {
  const core = group.core === undefined ? "" : `, ${formatInteger(group.core)} of them in its core`;
  /** @type {(Node | string)[]} */
  const words = [`${formatCount(group.genes.length, "gene")}${core}. The hub is ${getGeneLabel(group.genes[0])}.`];
  if (typeof group.variance === "number") {
    words.push(
      ` The ${patternNoun}, their shared pattern, explains ${formatFixed(100 * group.variance, 0)}% of their variance.`
    );
  }
  if (group.follows !== undefined) words.push(` It follows ${getFollowedLabel(group.follows)}.`);
  if (group.isBroad) {
    words.push(" It is broad: its pattern runs through much of the table, as that of a treatment or a batch does.");
  }
  if (report.cohorts) {
    words.push(` These figures are of ${report.cohorts.reference}.`);
  } else if (group.objection !== undefined) {
    words.push(` It does not beat chance: ${group.objection}.`);
  } else if (typeof group.evidence === "number") {
    const verdict = group.beatsChance ? "beats" : "does not beat";
    words.push(` It ${verdict} chance: its evidence is ${formatFixed(group.evidence, 1)}, where 1.3 is needed.`);
  } else if (group.level !== undefined) {
    words.push(" It was not tested against chance.");
  }
  const moransI = getModuleValue(group, "morans_i");
  if (moransI !== undefined)
    words.push(` Moran's I, the likeness of neighbours in the tissue, is ${formatFixed(moransI)}.`);
  if (getStability(group) !== undefined) words.push(` Its stability is ${formatFixed(getStability(group))}.`);
  [...getClosestModules(group)].slice(0, closestModuleCount).forEach(([other, r], i) => {
    const button = makeLinkButton(`module ${other.name}`, () => selectGroup(other));
    words.push(i === 0 ? " Closest: " : ", ", button, ` (r\u00a0=\u00a0${formatFixed(r)})`);
  });
  return words;
}

/** @param {Group} group */
function makeSetsPanel(group) {
  if (group.sets.length === 0)
    return makePanel(
      "sets",
      "Gene sets",
      makeElement("p", { className: "faint" }, "No set is enriched with q ≤ 0.05.")
    );
  /** @type {TableColumn<SetHit>[]} */
  const columns = [
    { name: "Set", kind: "wide", value: getSetLabel },
    {
      ...makeNumberColumn("Genes", (hit) => hit.overlap, 0, "The module's genes in the set, of all that the set has"),
      show: (hit) => `${hit.overlap} of ${catalogue.sets[hit.set].size}`,
    },
    makeNumberColumn("Fold", (hit) => hit.fold, 1, "How many times more than chance would give"),
    makeQColumn((hit) => hit.logQ),
  ];
  const members = makeElement(
    "p",
    { id: "set-genes", className: "help hint" },
    "These have q ≤ 0.05. Click one for its genes."
  );
  /** @param {SetHit} hit */
  const onSelect = (hit) => {
    const genes = listGenesInSet(group, hit).flatMap((gene) => [
      makeLinkButton(getGeneLabel(gene), () => selectGene(gene)),
      ", ",
    ]);
    const rank = makeLinkButton("Rank the modules by this set", () => rankBy(getSetKey(hit)));
    const name = makeElement("b", {}, `${catalogue.sets[hit.set].name}: `);
    members.className = "help";
    members.replaceChildren(name, makeElement("span", {}, ...genes.slice(0, -1)), makeElement("br"), rank);
    table.markRow(hit);
    members.scrollIntoView({ block: "nearest" });
  };
  const distinctSets = group.sets.filter((hit) => !hit.isRedundant);
  let table = makeTable(columns, distinctSets, { onSelect });
  const panel = makePanel("sets", formatCount(group.sets.length, "enriched gene set"), table.container, members);
  const hiddenCount = group.sets.length - distinctSets.length;
  const showAll = makeLinkButton(`Show ${hiddenCount} more that repeat a better set`, () => {
    const { container } = table;
    table = makeTable(columns, group.sets, { onSelect });
    container.replaceWith(table.container);
    showAll.remove();
  });
  if (hiddenCount > 0) panel.children[0].append(Object.assign(showAll, { id: "show-redundant" }));
  return panel;
}

/**
 * @param {Group} group
 * @param {Sheet} sheet
 */
function makeTraitsPanel(group, { covariates, unit, skipped }) {
  const title = covariates.length > 0 ? `Traits, adjusted for ${covariates.join(", ")}` : "Traits";
  if (group.traits.length === 0) {
    const reason = skipped.length > 0 ? skipped.join("; ") : "the sheet has no other column";
    const text = group.level === undefined ? `No trait was tested: ${reason}.` : "None has q ≤ 0.05.";
    return makePanel("traits", title, makeElement("p", { className: "faint" }, text));
  }
  const hasQ = group.traits.some(({ logQ }) => logQ !== null);
  /** @type {TableColumn<TraitHit>[]} */
  const columns = [
    { name: "Trait", kind: "wide", value: getTraitLabel },
    {
      ...makeNumberColumn("n", ({ n, levelN = n }) => levelN, 0, "Those that have the level, of all that were tested"),
      show: ({ n, levelN }) =>
        levelN === undefined ? formatInteger(n) : `${formatInteger(levelN)} of ${formatInteger(n)}`,
    },
    makeNumberColumn("r", (hit) => hit.r, 2, "For a trait of several levels, tested as a whole, r has no sign"),
    ...(group.traits.some(({ hazardRatio }) => hazardRatio !== undefined) ? [hazardRatioColumn] : []),
    ...(hasQ ? [makeQColumn((/** @type {TraitHit} */ hit) => hit.logQ)] : []),
  ];
  const { container } = makeTable(columns, group.traits, {
    onSelect: (hit) => rankBy(getTraitKey(hit)),
    isFaint: (hit) => hasQ && !isSignificant(hit),
  });
  const cut = group.level === undefined ? "" : "At this Tcurv, only the traits with q ≤ 0.05 are listed. ";
  const units = unit === "" ? "" : `Each ${unit} counts once. `;
  const hint = makeElement("span", { className: "hint" }, "Click a trait to rank the modules by it.");
  return makePanel(
    "traits",
    title,
    container,
    makeElement("p", { className: "help" }, hasQ ? units + cut : `${missingQReason} `, hint)
  );
}

/**
 * @param {Group} group
 * @param {Expression} expression
 * @param {HTMLElement} container
 * @param {HTMLElement} buttons
 */
async function addExpression(group, expression, container, buttons) {
  const genes = group.rows.filter(hasValues);
  if (describeMissingValues(group) === "") {
    const onclick = async () =>
      saveLines(getGroupTitle(group) + (residualsLabel && " residuals"), "tsv", [
        expression.header.slice(0, -1),
        ...(await loadLines(expression, group.genes)),
      ]);
    const title = `${residualsLabel || "Expression values"} as TSV`;
    buttons.append(
      makeElement("button", { id: "save-data", title, onclick }, residualsLabel ? "Data (residuals)" : "Data")
    );
  } else {
    container.append(makeElement("p", { id: "cut", className: "help" }, describeMissingValues(group)));
  }
  if (genes.length === 0) {
    container.append(makeElement("p", { className: "faint" }, "There are no varying values to show."));
    return;
  }

  // The heatmap of single cells has only some of those that the embedding has.
  const stride = report.cells ? report.cells.heatmapStride : 1;
  const subsampleCells = (/** @type {(number | null)[]} */ all) => all.filter((_, i) => i % stride === 0);
  const traits = getTraits().map((trait) => ({ ...trait, values: subsampleCells(trait.values) }));
  const maxLevels = report.cells ? maxCellLevels : report.colours.categories.length;
  const order = makeElement("select", {}, new Option(group.eigengene || group.scores ? patternNoun : "hub", "-1"));
  traits.forEach(({ levels, values, kind, isText }, i) => {
    const canOrderSamples = isText || kind === "column";
    if (canOrderSamples && levels.length <= maxLevels && values.length > 0)
      order.append(new Option(getTraitLabel({ trait: i }), `${i}`, false, i === group.grouping));
  });
  if (order.length > 1)
    container.children[0].append(makeElement("label", { className: "faint" }, `Order ${sampleNoun}s by `, order));

  const [values, scores] = await Promise.all([loadValues(expression, genes), loadScores(group)]);
  if (!container.isConnected) return; // another module was chosen meanwhile
  const canvas = makeElement("canvas", { id: "heatmap", ariaLabel: `Expression of ${getGroupTitle(group)}` });
  const shared = {
    group,
    samples: expression.samples,
    genes,
    values,
    eigengene: scores ? subsampleCells(scores.shown) : group.eigengene,
  };
  const getHeatmap = () => ({ ...shared, trait: traits[Number(order.value)] });
  const draw = drawAtWidth(canvas, container, (size) => attachTooltip(canvas, drawHeatmap(canvas, getHeatmap(), size)));
  order.addEventListener("change", draw);
  draw();
  container.append(canvas);
  const onclick = () =>
    savePicture(getGroupTitle(group), (exportCanvas, density) =>
      drawHeatmap(exportCanvas, getHeatmap(), { width: 680, density, titled: true })
    );
  buttons.append(makeElement("button", { id: "save-picture", title: "The heatmap as PNG", onclick }, "Picture"));
}

/**
 * Returns a function that marks one of its genes.
 * @param {Group} group
 */
function fillDetail(group) {
  const buttons = makeElement(
    "div",
    { className: "buttons" },
    makeElement("span", { className: "faint" }, "Save"),
    makeElement(
      "button",
      { id: "save-genes", onclick: () => saveGeneList(getGroupTitle(group), group.genes) },
      "Gene list"
    ),
    makeElement(
      "button",
      { id: "save-workbook", title: "For Excel, with ids as text", onclick: () => saveWorkbook(group) },
      "Spreadsheet"
    )
  );
  const view = geneTableViews.get(group) ?? { sort: "", showsAllRows: false };
  geneTableViews.set(group, view);
  const columns = [makeGeneNameColumn(), ...makeGeneColumns(group)];
  const table = makeTable(columns, group.genes, { onSelect: selectGene, view });
  const [expression, genes] = [
    makePanel("expression", residualsLabel || "Expression"),
    makePanel("genes", "Genes", table.container),
  ];
  if (columns.length > maxSideBySideColumns || !report.expression) expression.className = genes.className = "across";
  const panels = makeElement("div", { className: "panels" }, ...(report.expression ? [expression] : []), genes);
  if (report.sets) panels.append(makeSetsPanel(group));
  if (report.sheet && (!report.cells || group.level === undefined)) panels.append(makeTraitsPanel(group, report.sheet));
  const inCohorts = makeElement("div", { id: "in-cohorts" });
  const inCells = makeElement("div", { id: "in-cells", className: "panels" });
  const back = makeLinkButton("↑ The list", () => getElement("explore").scrollIntoView());
  const title = makeElement(
    "div",
    { className: "title" },
    makeElement("h2", {}, makeSwatch(group), getGroupTitle(group)),
    back
  );
  getElement("detail").replaceChildren(
    makeElement("div", { className: "heading" }, title, buttons),
    inCohorts,
    makeElement("p", { id: "about", className: "help" }, ...describeGroup(group)),
    inCells,
    panels
  );
  if (report.expression) markBusyUntil(expression, addExpression(group, report.expression, expression, buttons));
  if (report.cohorts) markBusyUntil(inCohorts, addPreservation(group, report.cohorts, inCohorts));
  if (report.cells) markBusyUntil(inCells, addCellPanels(group, report.cells, inCells));
  return table.markRow;
}

export function showDetail() {
  /** @type {Group | undefined} */
  let filled;
  /** @type {(gene: number | null) => void} */
  let markGene;
  subscribe(["clustering", "group", "gene"], () => {
    const group = getShownGroup();
    // Under a gene that is left out, a module would look like its own.
    const isUnassignedGene = state.gene !== null && !state.clustering.groupByGene.has(state.gene);
    getElement("detail").hidden = !group || isUnassignedGene;
    if (!group || isUnassignedGene) return;
    if (group !== filled) markGene = fillDetail((filled = group));
    markGene(state.gene);
  });
}
