// The Tcurv slider.

import { loadClustering, loadSliderClustering } from "./clustering.js";
import { compareGeneNames, getGeneColumn, report } from "./data.js";
import { getElement, markBusyUntil, preserveScrollAnchor } from "./dom.js";
import { formatCount } from "./format.js";
import { saveLines } from "./save.js";
import { navigate, state, subscribe } from "./state.js";

/** The network follows the slider at once, and the rest of the page after this many ms without input. */
const debounceDelay = 200;

/**
 * Saves the module table that `gclust curvature` writes at the report's Tcor and the Tcurv of `stop`.
 * @param {SliderData} sliderData
 * @param {number} stop
 */
async function saveClusters(sliderData, stop) {
  const { groups, groupByGene, getReason } = await loadSliderClustering(sliderData, stop);
  const { names, symbols } = report.genes;
  const unassigned = [...names.keys()].filter((gene) => !groupByGene.has(gene)).sort(compareGeneNames);
  const graphColumns = ["curvature", "degree", "triangles"];
  const lines = [...groups.flatMap((group) => group.genes), ...unassigned].map((gene) => {
    const group = groupByGene.get(gene);
    const mean = group?.meanByGene?.get(gene);
    const numbers = [
      ...graphColumns.map((name) => getGeneColumn(name)?.[gene]),
      ...(mean === undefined ? [null, null] : [Math.abs(mean), Math.sign(mean)]),
    ];
    return [
      report.genes.quoted[gene] ?? names[gene],
      group?.name ?? 0,
      ...numbers.map((number) => number ?? "NA"),
      group ? "" : getReason(gene),
      ...(symbols.length > 0 ? [report.genes.quotedSymbols[gene] ?? symbols[gene]] : []),
    ].join("\t");
  });
  const header = [
    "gene",
    "module",
    ...graphColumns,
    "mean_abs_r",
    "sign",
    "note",
    ...(symbols.length > 0 ? ["symbol"] : []),
  ];
  saveLines(`clusters at Tcurv ${sliderData.stops[stop].level}`, "tsv", [header.join("\t"), ...lines]);
}

/**
 * Moves the whole page to another Tcurv. The choice passes to the cluster that holds the chosen gene, or hub.
 * @param {Clustering} clustering
 */
export function goToClustering(clustering) {
  const followed = [...(state.gene === null ? [] : [state.gene]), ...(state.group ? state.group.genes : [])];
  const occupied = followed.find((gene) => clustering.groupByGene.has(gene));
  navigate({ clustering, group: (occupied !== undefined && clustering.groupByGene.get(occupied)) || null }, "tcurv");
}

/**
 * @param {SliderData} sliderData
 * @param {(clustering: Clustering) => void} draw
 */
export function enableSlider(sliderData, draw) {
  const slider = /** @type {HTMLInputElement} */ (getElement("tcurv"));
  /** @param {Clustering} clustering */
  const describeClustering = (clustering) => {
    const { groups, groupByGene, stop = sliderData.start } = clustering;
    const { level } = sliderData.stops[stop];
    slider.valueAsNumber = stop;
    getElement("tcurv-value").textContent = slider.ariaValueText = `${level}`;
    getElement("slider-count").textContent =
      `${formatCount(groups.length, "cluster")} of ${formatCount(groupByGene.size, "gene")}`;
    getElement("save-clusters").onclick = () => saveClusters(sliderData, stop);
  };
  let moves = 0;
  const moveSlider = async () => {
    const own = ++moves;
    const clustering = await loadClustering(slider.valueAsNumber);
    if (own !== moves) return;
    describeClustering(clustering);
    draw(clustering);
    await new Promise((resolve) => setTimeout(resolve, debounceDelay));
    if (own === moves) preserveScrollAnchor(slider, () => goToClustering(clustering));
  };
  getElement("slider").hidden = false;
  slider.max = `${sliderData.stops.length - 1}`;
  slider.oninput = () => markBusyUntil(slider, moveSlider());
  getElement("slider-reset").textContent = `Back to ${sliderData.stops[sliderData.start].level}`;
  getElement("slider-reset").onclick = () => {
    slider.valueAsNumber = sliderData.start;
    markBusyUntil(slider, moveSlider());
  };
  subscribe(["clustering"], () => {
    ++moves;
    describeClustering(state.clustering);
  });
}
