// The columns of a table of genes.

import { getGeneLabel, getGroupTitle, patternNoun, report, sampleNoun } from "./data.js";
import { makeElement, makeSwatch } from "./dom.js";
import { capitalise } from "./format.js";
import { makeNumberColumn } from "./table.js";

/** The columns that gclust writes, in the order that they are shown. */
const columnHelp = new Map(
  Object.entries({
    core: "Whether it clearly belongs to this module and no other",
    stability: `How well its module came back in reruns on 80% of the ${sampleNoun}s, from 0 to 1`,
    mean_abs_r: "Its mean |r| with the other genes",
    curvature: "The share of the pairs of its neighbours that are linked",
    degree: "Its number of links",
    triangles: "The links between its neighbours",
    next_module: `The other module whose ${patternNoun} it follows best`,
    next_membership: "How closely it follows that module",
  })
);
const shortHeadings = new Map([
  ["mean_abs_r", "Mean |r|"],
  ["next_membership", "Next r"],
]);
/** These have one value for each module, and are shown with it. */
const moduleLevelColumns = ["kind", "family", "morans_i", "morans_p"];
/** The others change with Tcurv. */
const columnsAtAnyTcurv = ["curvature", "degree", "triangles"];

/**
 * A group's colour and name. Empty without a group.
 * @param {Group | undefined} group
 */
export function makeGroupLabel(group, inFull = false) {
  return group
    ? makeElement("span", { className: "whole" }, makeSwatch(group), inFull ? getGroupTitle(group) : group.name)
    : "";
}

/** @returns {TableColumn<number>} */
export function makeGeneNameColumn() {
  const { names } = report.genes;
  /** @param {number} gene */
  const makeLabelWithId = (gene) =>
    makeElement("span", {}, `${getGeneLabel(gene)} `, makeElement("small", { className: "faint" }, names[gene]));
  return {
    name: "Gene",
    kind: "name",
    value: getGeneLabel,
    show: (gene) => (getGeneLabel(gene) === names[gene] ? names[gene] : makeLabelWithId(gene)),
  };
}

/**
 * @param {{name: string, values: Field[]}} column
 * @returns {TableColumn<number>}
 */
function makeCarriedColumn({ name, values }) {
  const heading = shortHeadings.get(name) || capitalise(name.replaceAll("_", " "));
  const column = { name: heading, help: columnHelp.get(name), value: (/** @type {number} */ gene) => values[gene] };
  if (values.some((field) => typeof field === "string")) return column;
  if (name === "core") return { ...column, show: (gene) => (values[gene] === 1 ? "yes" : "no") };
  const isWhole = values.every((field) => field === null || Number.isInteger(field));
  return makeNumberColumn(heading, (gene) => /** @type {number | null} */ (values[gene]), isWhole ? 0 : 2, column.help);
}

/**
 * Those after the gene's name.
 * @param {Group} group
 * @returns {TableColumn<number>[]}
 */
export function makeGeneColumns({ meanByGene }) {
  const { membership, columns } = report.genes;
  if (meanByGene) {
    return [
      makeNumberColumn("Mean |r|", (gene) => Math.abs(Number(meanByGene.get(gene))), 2, columnHelp.get("mean_abs_r")),
      ...columns.filter(({ name }) => columnsAtAnyTcurv.includes(name)).map(makeCarriedColumn),
    ];
  }
  const order = [...columnHelp.keys()];
  const getColumnOrder = (/** @type {{name: string}} */ { name }) =>
    order.includes(name) ? order.indexOf(name) : order.length;
  const help = report.expression
    ? `Correlation with the ${patternNoun}`
    : "Mean similarity to the module's other genes";
  return [
    makeNumberColumn("Membership", (gene) => membership[gene], 2, help),
    ...columns
      .filter(({ name }) => !moduleLevelColumns.includes(name))
      .sort((a, b) => getColumnOrder(a) - getColumnOrder(b))
      .map(makeCarriedColumn),
  ];
}
