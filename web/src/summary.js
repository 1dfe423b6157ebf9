// The top of the page, which says what was found, and the figures and methods at its foot.

import { rollups, sort, sum } from "d3-array";
import { listUnassignedGenes, runClustering } from "./clustering.js";
import { describePreservation } from "./cohorts.js";
import { getFollowedLabel, report, sampleNoun, unpackText } from "./data.js";
import { getElement, makeElement, makeLinkButton, setClickHandler } from "./dom.js";
import { hasFamilyOverview } from "./families.js";
import { formatCount, formatInteger } from "./format.js";
import { saveFile, saveGeneList, saveLines } from "./save.js";
import { state } from "./state.js";

/** @param {Group[]} modules */
function describeEvidence(modules) {
  const broadCount = modules.filter((module) => module.isBroad).length;
  const significantCount = modules.filter((module) => module.beatsChance && !module.isBroad).length;
  const otherCount = modules.length - broadCount - significantCount;
  return [
    significantCount > 0 &&
      `${formatInteger(significantCount)} ${significantCount === 1 ? "beats" : "beat"} chance: their genes agree too well to be a lucky pick.`,
    broadCount > 0 &&
      `${formatInteger(broadCount)} ${broadCount === 1 ? "is" : "are"} broad, as the effect of a treatment or a batch is.`,
    otherCount > 0 && `${formatInteger(otherCount)} may be real, but the correlations alone do not show it.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Returns a headline that names the column that most genes follow, and a lead. */
function describeFamilies() {
  const { families, modules } = report;
  const followers = modules.filter((module) => module.follows !== undefined);
  const [largest] = sort(
    rollups(
      followers,
      (group) => sum(group, (module) => module.genes.length),
      (module) => String(module.follows)
    ),
    ([, geneCount]) => -geneCount
  );
  const count = `${formatInteger(families.length)} ${families.length === 1 ? "family" : "families"} of genes`;
  const samples = formatCount(report.cells?.count ?? report.expression?.samples.length ?? 0, sampleNoun);
  return [
    largest ? `${count}; ${formatInteger(largest[1])} genes follow ${getFollowedLabel(largest[0])}` : count,
    `In ${samples}, ${formatInteger(runClustering.groupByGene.size)} of ${formatCount(report.genes.names.length, "gene")} ` +
      `form ${formatCount(modules.length, "module")}. ${describeEvidence(modules)}`,
  ];
}

/** Returns the headline and the lead for the run's own modules. */
function describeRun() {
  const total = report.modules.length;
  const modules = formatCount(total, "module");
  if (total === 0) {
    return [
      "No modules were found",
      "No gene was placed in a module. That is the right answer for unrelated genes, but weak modules can also go " +
        `unseen in few ${sampleNoun}s.`,
    ];
  }
  if (report.cohorts) return describePreservation(report.cohorts);
  if (hasFamilyOverview()) return describeFamilies();
  if (!report.expression)
    return [modules, "The input was a matrix of similarities, which allows no test against chance."];
  return [
    `${modules}, ${total === 1 ? "which does not beat" : "none of which beats"} chance`,
    "Unrelated genes could give groups as close as these in such a table. Take them as guesses, not findings.",
  ];
}

/**
 * The same for the clusters at another Tcurv.
 * @param {number} total
 * @param {SliderData} sliderData
 * @param {number} stop
 */
function describeClusterCount(total, { stops, start }, stop) {
  return [
    `${formatCount(total, "cluster")} at Tcurv ${stops[stop].level}`,
    `The run's own Tcurv is ${stops[start].level}. The tests against chance, the figures and the methods are of that.`,
  ];
}

export function showSummary() {
  const { expression, sliderData } = report;
  const { groups, groupByGene, stop } = state.clustering;
  const real = groups.filter((group) => group.beatsChance).length;
  const [headline, verdict] =
    sliderData && stop !== undefined ? describeClusterCount(groups.length, sliderData, stop) : describeRun();
  document.title = `${headline} · gclust`;
  getElement("headline").textContent = headline;
  getElement("verdict").textContent = verdict;

  const noun = stop === undefined ? "Modules" : "Clusters";
  /** @type {[string, number][]} */
  const counts = [
    ["Genes", report.genes.names.length],
    [`Genes in ${noun.toLowerCase()}`, groupByGene.size],
    ["Genes left out", report.genes.names.length - groupByGene.size],
    [noun, groups.length],
  ];
  if (report.cells) counts.unshift(["Cells", report.cells.count]);
  else if (expression) counts.unshift(["Samples", expression.samples.length]);
  if (expression && groups.length > 0 && stop === undefined) counts.push(["Beat chance", real]);
  getElement("counts").replaceChildren(
    ...counts.map(([name, count]) =>
      makeElement(
        "div",
        { className: "card" },
        makeElement("dt", {}, name),
        makeElement("dd", {}, formatInteger(count))
      )
    )
  );
  const reasons = listUnassignedGenes(state.clustering).map(([reason, genes]) => {
    const save = makeLinkButton(formatCount(genes.length, "gene"), () => saveGeneList("left out", genes));
    return makeElement("li", {}, Object.assign(save, { title: "Save the list" }), `: ${reason}`);
  });
  getElement("left-out").replaceChildren(
    ...(reasons.length > 0 ? reasons : [makeElement("li", {}, "Every gene is in a module.")])
  );
}

/** How the report came about. */
export function showOrigin() {
  for (const warning of report.warnings)
    getElement("warnings").append(makeElement("p", { className: "notice" }, `Warning: ${warning}`));
  getElement("command").textContent = report.command;
  getElement("made-by").hidden = report.command === "";
  getElement("version").textContent =
    `Made by gclust ${report.version}. This file is complete in itself, and sends nothing anywhere.`;
  const { paragraph, references } = report.methods;
  getElement("paragraph").textContent = paragraph;
  getElement("references").append(...references.map((reference) => makeElement("li", {}, reference)));
  setClickHandler("save-methods", () => saveLines("methods", "txt", [paragraph, "", ...references]));
}

export async function showFigures() {
  getElement("figures").hidden = report.figures.length === 0;
  const loads = [];
  for (const { name, svg } of report.figures) {
    const picture = new Blob([await unpackText(svg)], { type: "image/svg+xml" });
    const image = makeElement("img", { src: URL.createObjectURL(picture), alt: `Figure: ${name}` });
    // A phone shrinks a figure's labels, and a tap shows them at their own size.
    const frame = makeElement("div", { className: "frame" }, image);
    frame.onclick = () => frame.classList.toggle("enlarged");
    const save = makeLinkButton("Save as SVG", () => saveFile(name, "svg", picture));
    getElement("gallery").append(makeElement("figure", { className: "card" }, frame, save));
    loads.push(new Promise((resolve) => (image.onload = image.onerror = resolve)));
  }
  await Promise.all(loads);
}
