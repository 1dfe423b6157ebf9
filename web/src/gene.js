// The chosen gene: where it stands, and the genes closest to it.

import { runClustering } from "./clustering.js";
import { getGeneColumn, getGeneFullName, getGeneLabel, getGroupTitle, report, unpackJson } from "./data.js";
import { getElement, makeElement, makeLinkButton, makeSwatch, markBusyUntil } from "./dom.js";
import { formatFixed } from "./format.js";
import { selectGene, selectGroup, state } from "./state.js";

/** @type {Promise<string[]> | undefined} */
let closestLines;

/** @param {Group} group */
function makeGroupLink(group) {
  return makeLinkButton(
    getGroupTitle(group).replace(/^./, (character) => character.toLowerCase()),
    () => selectGroup(group)
  );
}

/** @param {number} gene */
function describeAssignment(gene) {
  const group = state.clustering.groupByGene.get(gene);
  const getField = (/** @type {string} */ name) => (getGeneColumn(name) || [])[gene];
  /** @type {(Node | string)[]} */
  const words = group ? ["It is in ", makeGroupLink(group)] : [`Left out: ${state.clustering.getReason(gene)}`];
  if (group && group.meanByGene) {
    words.push(`, with a mean |r| of ${formatFixed(Math.abs(Number(group.meanByGene.get(gene))))}`);
  } else if (group && report.genes.membership[gene] !== null) {
    words.push(`, with a membership of ${formatFixed(report.genes.membership[gene])}`);
    if (typeof getField("core") === "number")
      words.push(getField("core") === 1 ? ", in its core" : ", outside its core");
  }
  words.push(". ");
  const next = runClustering.groups.find(({ name }) => name === `${getField("next_module")}`);
  const closeness = getField("next_membership");
  if (next && state.clustering === runClustering) {
    words.push(group ? "Its next best is " : "Its closest is ", makeGroupLink(next));
    words.push(typeof closeness === "number" ? `, at ${formatFixed(closeness)}.` : ".");
  }
  return words;
}

/**
 * @param {number} gene
 * @param {HTMLElement} chips
 */
async function addClosest(gene, chips) {
  closestLines = closestLines || unpackJson(report.closestGenes.lines);
  for (const pair of (await closestLines)[gene].split(" ").filter(Boolean)) {
    const [other, hundredths] = pair.split(":").map(Number);
    const group = state.clustering.groupByGene.get(other);
    const position = group ? [makeSwatch(group), getGroupTitle(group).replace(/ at .*/, "")] : ["Left out"];
    chips.append(
      makeElement(
        "button",
        { onclick: () => selectGene(other), title: getGeneFullName(other) },
        makeElement("b", {}, getGeneLabel(other)),
        makeElement("span", {}, ` ${formatFixed(hundredths / 100)}`),
        makeElement("small", { className: "faint" }, ...position)
      )
    );
  }
  if (chips.children.length === 0)
    chips.append(makeElement("p", { className: "faint" }, "None was measured for this gene."));
}

export function showGene() {
  const { gene } = state;
  getElement("gene").hidden = gene === null;
  if (gene === null) return;
  const buttons = makeElement("div", { className: "buttons" });
  if (state.clustering.groupByGene.has(gene)) {
    const onclick = () => getElement("network").scrollIntoView();
    buttons.append(makeElement("button", { id: "gene-in-network", onclick }, "See it in the network"));
  }
  const chips = makeElement("div", { id: "closest", className: "chips" });
  const among = report.closestGenes.withinModules ? " of its module" : "";
  const measure = report.cells ? "correlation beyond the noise of counting" : "correlation";
  getElement("gene").replaceChildren(
    makeElement("div", { className: "heading" }, makeElement("h2", {}, getGeneFullName(gene)), buttons),
    makeElement("p", { id: "gene-position" }, ...describeAssignment(gene)),
    makeElement("h4", {}, `Closest genes${among}, with their ${report.expression ? measure : "similarity"}`),
    chips
  );
  markBusyUntil(chips, addClosest(gene, chips));
}
