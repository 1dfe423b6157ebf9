// A group as a spreadsheet, with all that the report knows of it.

import { listLevelScores, loadScores } from "./cells.js";
import { catalogue, getGeneLabel, getGroupTitle, getTraitLabel, getTraits, listGenesInSet, report } from "./data.js";
import { residualsLabel } from "./data.js";
import { hasValues, loadValues } from "./expression.js";
import { formatCount, formatInteger, formatQ } from "./format.js";
import { makeGeneColumns } from "./gene_columns.js";
import { saveFile } from "./save.js";
import { makeWorkbook, maxColumns, maxFieldLength } from "./workbook.js";

const qDigits = 6;

/**
 * A q too small for a number stays text.
 * @param {{logQ: number | null}} hit
 */
function toQField({ logQ }) {
  const text = formatQ(logQ, qDigits);
  return Number(text) > 1e-307 ? Number(text) : text || null;
}

/**
 * A list in one cell, or in as many as it needs.
 * @param {string[]} names
 */
function splitIntoFields(names) {
  const cells = [names[0]];
  for (const name of names.slice(1)) {
    if (cells[cells.length - 1].length + 2 + name.length > maxFieldLength) cells.push(name);
    else cells[cells.length - 1] += `, ${name}`;
  }
  return cells;
}

/**
 * What the report lacks of a group's expression values, and how to get it. Empty if nothing.
 * @param {Group} group
 */
export function describeMissingValues(group) {
  const carried = group.genes.filter(hasValues).length;
  if (report.cells && report.expression) {
    const { length } = report.expression.samples;
    const cells = length < report.cells.count ? `a random ${formatInteger(length)} of the cells` : "all cells";
    return (
      `This report holds the log2 counts of its ${formatCount(carried, "most central gene")} in ${cells}. ` +
      "gclust eigengenes gives every cell's score."
    );
  }
  if (carried === group.genes.length) return "";
  return (
    `To stay small, this report holds the expression values of only ${formatInteger(carried)} of these ` +
    `${formatCount(group.genes.length, "gene")}. gclust extract gives all of them from your own table.`
  );
}

/**
 * @param {Cells} cells
 * @param {CellScores} scores
 */
function makeScoreRows(cells, scores) {
  const rows = cells.groupings.flatMap((trait, grouping) =>
    listLevelScores(cells, scores, grouping).map(({ name, count, quantiles }) => [
      getTraits()[trait].name,
      name,
      count,
      ...quantiles,
    ])
  );
  return [["Column", "Group", "Cells", "5%", "25%", "Median", "75%", "95%"], ...rows];
}

/** @param {Group} group */
export async function saveWorkbook(group) {
  const { names, symbols } = report.genes;
  /** @type {TableColumn<number>[]} */
  const columns = [
    { name: "Gene", value: (gene) => names[gene] },
    ...(symbols.some(Boolean)
      ? [{ name: "Symbol", value: (/** @type {number} */ gene) => symbols[gene] || null }]
      : []),
    ...makeGeneColumns(group),
  ];
  /** @type {Record<string, Field[][]>} */
  const sheets = {
    Genes: [columns.map(({ name }) => name), ...group.genes.map((gene) => columns.map(({ value }) => value(gene)))],
  };
  const notes = [];
  if (report.cells) {
    const scores = await loadScores(group);
    if (scores && report.cells.groupings.length > 0) sheets.Scores = makeScoreRows(report.cells, scores);
    notes.push("Scores are in standard deviations, over all cells. gclust eigengenes gives every cell's.");
  } else if (report.expression && report.expression.samples.length >= maxColumns) {
    notes.push("The samples are more than a spreadsheet has columns. The report's Data button saves their values.");
  } else if (report.expression) {
    const genes = group.genes.filter(hasValues);
    const rows = (await loadValues(report.expression, genes)).map((row, i) => [names[genes[i]], ...row]);
    sheets[residualsLabel ? "Residuals" : "Expression"] = [["Gene", ...report.expression.samples], ...rows];
    notes.push(residualsLabel, describeMissingValues(group));
  }
  if (group.sets.length > 0) {
    const rows = group.sets.map((hit) => {
      const { name, description, size } = catalogue.sets[hit.set];
      const genes = splitIntoFields([...new Set(listGenesInSet(group, hit).map(getGeneLabel))]);
      return [name, description, hit.overlap, size, hit.fold, toQField(hit), ...genes];
    });
    sheets.Sets = [["Set", "Description", "Overlap", "Size", "Fold", "q", "Genes"], ...rows];
  }
  if (group.traits.length > 0) {
    const rows = group.traits.map((hit) => {
      const { name, levels, reference } = getTraits()[hit.trait];
      const { level, levelN = null, hazardRatio = null } = hit;
      const labels = level === undefined ? [getTraitLabel(hit), null] : [name, levels[level]];
      const referenceLevel = level === undefined || reference === undefined ? null : levels[reference];
      return [...labels, levelN, hit.n, hit.r, toQField(hit), referenceLevel, hazardRatio];
    });
    sheets.Traits = [["Trait", "Level", "Level n", "n", "r", "q", "Reference", "Hazard ratio"], ...rows];
  }
  if (group.level !== undefined && report.sheet && !report.cells)
    notes.push("At this Tcurv, only the traits with q ≤ 0.05 are listed.");
  if (notes.some(Boolean)) sheets.Notes = notes.filter(Boolean).map((note) => [note]);
  saveFile(getGroupTitle(group), "xlsx", await makeWorkbook(sheets));
}
