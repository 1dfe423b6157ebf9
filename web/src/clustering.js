// The grouping of the genes: the run's modules, or the connected components at another Tcurv.

import { colourClusters } from "./colour_clusters.js";
import { compareGeneNames, getGeneColumn, report, unpackJson } from "./data.js";

/**
 * @param {Group[]} groups
 * @param {(gene: number) => string} getReason
 * @param {number} [stop]
 * @returns {Clustering}
 */
function makeClustering(groups, getReason, stop) {
  const groupByGene = new Map();
  for (const group of groups) for (const gene of group.genes) groupByGene.set(gene, group);
  return { groups, groupByGene, getReason, stop };
}

const givenReasons = new Map(report.leftOut.flatMap(({ reason, genes }) => genes.map((gene) => [gene, reason])));

/** The modules that the run wrote. */
export const runClustering = makeClustering(report.modules, (gene) => String(givenReasons.get(gene)));

/** "module", or "cluster" at another Tcurv. */
export function getGroupNoun(/** @type {Clustering} */ clustering) {
  return clustering === runClustering ? "module" : "cluster";
}

/**
 * The genes that some bridges connect, in the table's order, under the root that `findRoot` gives for any of them.
 * @param {Pair[]} bridges
 */
function findComponents(bridges) {
  const parent = Int32Array.from(report.genes.names.keys());
  /** @param {number} start */
  const findRoot = (start) => {
    let gene = start;
    while (parent[gene] !== gene) gene = parent[gene] = parent[parent[gene]];
    return gene;
  };
  for (const [a, b] of bridges) parent[findRoot(b)] = findRoot(a);
  /** @type {(number[] | undefined)[]} */
  const members = new Array(parent.length);
  for (let gene = 0; gene < parent.length; ++gene) {
    const root = findRoot(gene);
    if (root !== gene) (members[root] = members[root] || []).push(gene);
  }
  return (/** @type {number} */ gene) => [findRoot(gene), ...(members[findRoot(gene)] || [])].sort((a, b) => a - b);
}

/**
 * @param {SliderCluster} cluster
 * @param {number[]} members in the table's order
 * @param {number} number
 * @param {number} level
 * @returns {Group}
 */
function makeClusterGroup({ hub, means, ...found }, members, number, level) {
  const meanByGene = new Map(members.map((gene, i) => [gene, means[i]]));
  const byMean = [...members.keys()]
    .sort((a, b) => Math.abs(means[b]) - Math.abs(means[a]) || compareGeneNames(members[a], members[b]))
    .map((i) => members[i]);
  const genes = [hub, ...byMean.filter((gene) => gene !== hub)];
  const isAnticorrelated = (/** @type {number} */ gene) => Number(meanByGene.get(gene)) < 0;
  const rows = [...genes.filter((gene) => !isAnticorrelated(gene)), ...genes.filter(isAnticorrelated).reverse()];
  // The largest module that it holds, or is a part of. What is known of that module holds if they are the same.
  let overlappingModule;
  for (const gene of genes) {
    const module = runClustering.groupByGene.get(gene);
    if (module && (!overlappingModule || module.genes.length > overlappingModule.genes.length))
      overlappingModule = module;
  }
  const known = overlappingModule && overlappingModule.genes.length === genes.length ? overlappingModule : {};
  return {
    ...known,
    ...found,
    name: `${number}`,
    colour: overlappingModule ? overlappingModule.colour : "",
    rim: "",
    genes,
    rows,
    meanByGene,
    level,
  };
}

/**
 * The run's modules if `stop` is undefined or the run's own Tcurv, and otherwise the clusters at `stop`.
 * @param {number} [stop]
 */
export async function loadClustering(stop) {
  const { sliderData } = report;
  if (!sliderData || stop === undefined || stop === sliderData.start) return runClustering;
  return loadSliderClustering(sliderData, stop);
}

/**
 * The clusters at a stop of the slider, numbered as `gclust curvature` would.
 * @param {SliderData} sliderData
 * @param {number} stop
 */
export async function loadSliderClustering(sliderData, stop) {
  const { level, bridges, clusters } = sliderData.stops[stop];
  /** @type {SliderCluster[]} */
  const clusterList = await unpackJson(clusters);
  const getComponent = findComponents(sliderData.bridges.slice(0, bridges));
  const groups = clusterList.map((cluster, i) => makeClusterGroup(cluster, getComponent(cluster.hub), i + 1, level));
  colourClusters(groups);
  const curvature = getGeneColumn("curvature") || [];
  /** @param {number} gene */
  const getReason = (gene) => {
    const own = curvature[gene];
    if (typeof own !== "number") return runClustering.getReason(gene);
    return own < level ? "low curvature" : "no neighbour is left";
  };
  return makeClustering(groups, getReason, stop);
}

/**
 * The genes in no group, by reason, the commonest first.
 * @param {Clustering} clustering
 */
export function listUnassignedGenes({ groupByGene, getReason }) {
  /** @type {Map<string, number[]>} */
  const byReason = new Map();
  for (const gene of report.genes.names.keys()) {
    if (groupByGene.has(gene)) continue;
    const genes = byReason.get(getReason(gene));
    if (genes) genes.push(gene);
    else byReason.set(getReason(gene), [gene]);
  }
  return [...byReason].sort((a, b) => b[1].length - a[1].length);
}
