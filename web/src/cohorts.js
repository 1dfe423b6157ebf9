// The preservation of the modules in other cohorts.

import { resetCanvas } from "./canvas.js";
import { getGeneLabel, getKeyword, isSignificant, report, unpackJson } from "./data.js";
import { getElement, makeElement } from "./dom.js";
import { capitalise, formatCount, formatFixed, formatInteger, formatQ } from "./format.js";
import { makeGroupLabel } from "./gene_columns.js";
import { getRampColour } from "./heatmap.js";
import { selectGroup } from "./state.js";
import { makeNumberColumn, makeQColumn, makeTable } from "./table.js";

/** The order in which the first screen lists the verdicts. */
const listedVerdicts = ["lost", "weak", "preserved"];

/** @param {Preserved} row */
function getModule(row) {
  return report.modules[row.module];
}

/** @param {Preserved} row */
function isDifferent(row) {
  return isSignificant({ logQ: row.differsLogQ });
}

/**
 * Returns the headline and the lead of a `preserve` report.
 * @param {Cohorts} cohorts
 */
export function describePreservation({ reference, names, rows }) {
  /** @param {(row: Preserved) => boolean} predicate */
  const countModules = (predicate) => new Set(rows.filter(predicate).map(getModule)).size;
  const preservedCount = report.modules.length - countModules((row) => row.verdict !== "preserved");
  const [scope, suffix] = names.length === 1 ? [names[0], ""] : [`all ${names.length} cohorts`, " in at least one"];
  return [
    `${formatInteger(preservedCount)} of ${formatCount(report.modules.length, "module")} preserved in ${scope}; ` +
      `${countModules((row) => row.verdict === "lost")} lost and ${countModules(isDifferent)} different${suffix}`,
    `The modules are those of ${reference}. A preserved module beats random sets of genes and keeps at least half ` +
      "of its coherence, a weak one does one of the two, and a lost one neither. A module can be preserved and " +
      "still differ.",
  ];
}

/**
 * @param {string} title
 * @param {Preserved[]} rows
 */
function makeVerdictCard(title, rows) {
  const chips = rows.map(getModule).map((module) => {
    const label = makeElement("small", { className: "faint" }, getKeyword(module) || getGeneLabel(module.genes[0]));
    return makeElement("button", { onclick: () => selectGroup(module) }, makeGroupLabel(module), label);
  });
  const heading = makeElement("h3", {}, `${title}: ${rows.length}`);
  return makeElement("div", { className: "card" }, heading, makeElement("div", { className: "chips" }, ...chips));
}

/** @param {Cohorts} cohorts */
function showVerdicts({ names, rows }) {
  for (const name of names) {
    const cohortRows = rows.filter((row) => row.cohort === name);
    const untested = cohortRows.filter((row) => !listedVerdicts.includes(row.verdict));
    const cards = [
      ...listedVerdicts.map((verdict) =>
        makeVerdictCard(
          verdict,
          cohortRows.filter((row) => row.verdict === verdict)
        )
      ),
      makeVerdictCard("different", cohortRows.filter(isDifferent)),
      ...(untested.length > 0 ? [makeVerdictCard("not tested", untested)] : []),
    ];
    if (names.length > 1) getElement("verdicts").append(makeElement("h2", {}, name));
    getElement("verdicts").append(makeElement("div", { className: "verdict-cards" }, ...cards));
  }
}

export function showCohorts() {
  if (!report.cohorts) return;
  getElement("cohorts").hidden = false;
  showVerdicts(report.cohorts);
  /** @type {TableColumn<Preserved>[]} */
  const columns = [
    { name: "Module", value: (row) => getModule(row).name, show: (row) => makeGroupLabel(getModule(row)) },
    { name: "Cohort", kind: "name", value: (row) => row.cohort },
    { name: "Verdict", value: (row) => row.verdict, more: (row) => row.note },
    makeNumberColumn("Shared genes", (row) => row.shared, 0, "Its genes that both cohorts have"),
    makeNumberColumn("Kept", (row) => row.kept, 2, "Its coherence beyond random sets, as a share of the reference's"),
    makeNumberColumn("z", (row) => row.z, 1, "Against random sets of its size; it grows with size"),
    makeNumberColumn("Hubs", (row) => row.hubs, 2, "Near 1 if the same genes are central"),
    makeNumberColumn("Pattern", (row) => row.pattern, 2, "Near 1 if the same pairs are close"),
    makeQColumn((row) => row.differsLogQ, "Differs, q", "Small if its correlations differ between the cohorts"),
  ];
  const table = makeTable(columns, report.cohorts.rows, { onSelect: (row) => selectGroup(getModule(row)) });
  getElement("preservation").append(table.container);
}

/** @param {Preserved} row */
function describeVerdict(row) {
  const isTested = listedVerdicts.includes(row.verdict);
  const verdict = makeElement("b", {}, `${isTested ? capitalise(row.verdict) : "Not tested"} in ${row.cohort}`);
  const reasons = [];
  if (row.kept !== null)
    reasons.push(`it keeps ${formatFixed(100 * Math.max(0, row.kept), 0)}% of its coherence, where 50% is needed`);
  if (row.logQ !== null)
    reasons.push(
      `it ${isSignificant(row) ? "beats" : "does not beat"} random sets of genes (q = ${formatQ(row.logQ)})`
    );
  if (row.note !== "") reasons.push(row.note);
  const difference =
    row.differsLogQ === null
      ? ""
      : ` Its correlations ${isDifferent(row) ? "differ" : "are not shown to differ"} (q = ${formatQ(row.differsLogQ)}).`;
  return makeElement("p", {}, verdict, `: ${reasons.join("; ")}.${difference}`);
}

/**
 * @param {string} caption
 * @param {(number | null)[][]} triangle row i has the r of gene i with the genes up to i, in hundredths
 */
function makeCorrelationFigure(caption, triangle) {
  const canvas = makeElement("canvas", { ariaLabel: `Correlations in ${caption}` });
  const context = resetCanvas(canvas, triangle.length, triangle.length, 1);
  triangle.forEach((row, i) =>
    row.forEach((r, j) => {
      context.fillStyle = getRampColour(report.colours.diverging, ((r ?? NaN) + 100) / 200);
      context.fillRect(i, j, 1, 1);
      context.fillRect(j, i, 1, 1);
    })
  );
  return makeElement("figure", {}, makeElement("figcaption", {}, caption), canvas);
}

/**
 * Fills `container` with a module's verdict in each cohort, and its correlations in all of them side by side.
 * @param {Group} group
 * @param {Cohorts} cohorts
 * @param {HTMLElement} container
 */
export async function addPreservation(group, { reference, names, rows, correlations }, container) {
  container.append(...rows.filter((row) => getModule(row) === group).map(describeVerdict));
  /** @type {(number | null)[][][]} */
  const triangles = await unpackJson(correlations[report.modules.indexOf(group)]);
  if (triangles.length === 0) return;
  const figures = [reference, ...names].map((name, i) => makeCorrelationFigure(name, triangles[i]));
  const help =
    `The correlations of ${triangles[0].length} of its genes, from the reference's hub down: red is 1, white 0 and ` +
    "blue −1. Genes that run against the module there are turned over.";
  container.append(
    makeElement("div", { className: "side-by-side" }, ...figures),
    makeElement("p", { className: "help" }, help)
  );
}
