// What the table of modules can be ranked by: a trait or one of its levels, a gene set, or closeness to a module.

import { getGroupNoun, runClustering } from "./clustering.js";
import { catalogue, getSetLabel, getSetMembers, getTraitLabel, getTraits, isSignificant, patternNoun } from "./data.js";
import { report } from "./data.js";
import { getElement } from "./dom.js";
import { formatCount, formatInteger, formatQ } from "./format.js";
import { navigate } from "./state.js";
import { makeNumberColumn, makeQColumn } from "./table.js";

export const missingQReason =
  "Cells are not independent, so there is no q unless the run names their donors as its unit.";

/**
 * "3 of 52 modules go".
 * @param {number} count
 * @param {Clustering} clustering
 * @param {[string, string]} verb for one, and for several
 */
function formatGroupCount(count, clustering, [one, several]) {
  return `${formatInteger(count)} of ${formatCount(clustering.groups.length, getGroupNoun(clustering))} ${count === 1 ? one : several}`;
}

/**
 * @param {Term} term
 * @param {Clustering} clustering
 * @returns {Ranked}
 */
function rankByTrait(term, clustering) {
  const hasTwoLevels = getTraits()[term.trait].isBinary;
  /** @type {Map<Group, TraitHit>} */
  const hits = new Map();
  for (const group of clustering.groups) {
    const hit = group.traits.find(({ trait, level }) => trait === term.trait && (hasTwoLevels || level === term.level));
    if (!hit) continue;
    // Of two levels, a group lists the one in which it is high.
    hits.set(group, term.level === undefined || term.level === hit.level ? hit : { ...hit, r: -hit.r });
  }
  const readValue = (/** @type {(hit: TraitHit) => number | null} */ part) => (/** @type {Group} */ group) => {
    const hit = hits.get(group);
    return hit ? part(hit) : null;
  };
  /** @type {TableColumn<Group>[]} */
  const columns = [
    makeNumberColumn(
      "r",
      readValue(({ r }) => r)
    ),
    makeQColumn(readValue(({ logQ }) => logQ)),
  ];
  if (hasTwoLevels && term.level === undefined) {
    const { levels } = getTraits()[term.trait];
    const getLevel = readValue(({ level = null }) => level);
    columns.unshift({
      name: "High in",
      value: (group) => (getLevel(group) === null ? null : levels[Number(getLevel(group))]),
    });
  }
  const ranked = [...hits].sort(([, a], [, b]) => Number(a.logQ) - Number(b.logQ) || Math.abs(b.r) - Math.abs(a.r));
  // Those that are high in a level are what a search for that level means.
  if (term.level !== undefined) ranked.sort(([, a], [, b]) => b.r - a.r);
  const count = [...hits.values()].filter(isSignificant).length;
  const first = ranked.map(([group]) => group);
  if (ranked.length > 0 && ranked.every(([, hit]) => hit.logQ === null))
    return { first, columns: columns.slice(0, -1), finding: missingQReason };
  return { first, columns, finding: `${formatGroupCount(count, clustering, ["goes", "go"])} with it, at q ≤ 0.05.` };
}

/**
 * @param {number} set
 * @param {Clustering} clustering
 * @returns {Ranked}
 */
function rankBySet(set, clustering) {
  const members = getSetMembers(set);
  const getFirstCopy = (/** @type {number} */ gene) => (gene in catalogue.firstCopy ? catalogue.firstCopy[gene] : gene);
  const overlaps = new Map(
    clustering.groups.map((group) => [
      group,
      new Set(group.genes.filter((gene) => members.has(gene)).map(getFirstCopy)),
    ])
  );
  const getOverlap = (/** @type {Group} */ group) => (overlaps.get(group) || new Set()).size;
  const getHit = (/** @type {Group} */ group) =>
    group.sets.find((hit) => hit.set === set) || { fold: null, logQ: null };
  const first = clustering.groups
    .filter((group) => getOverlap(group) > 0)
    .sort((a, b) => Number(getHit(a).logQ) - Number(getHit(b).logQ) || getOverlap(b) - getOverlap(a));
  const count = first.filter((group) => isSignificant(getHit(group))).length;
  const size = formatCount(catalogue.sets[set].size, "gene");
  return {
    first,
    columns: [
      makeNumberColumn("In the set", getOverlap, 0),
      makeNumberColumn("Fold", (group) => getHit(group).fold, 1),
      { ...makeQColumn((group) => getHit(group).logQ), show: (group) => formatQ(getHit(group).logQ) || ">\u00a00.05" },
    ],
    finding: `${formatGroupCount(count, clustering, ["is", "are"])} enriched in its ${size}, at q ≤ 0.05.`,
  };
}

/**
 * @param {Group} group
 * @returns {Map<Group, number>} each with the r between the two eigengenes
 */
export function getClosestModules(group) {
  const closest = report.closestModules[report.modules.indexOf(group)] || [];
  return new Map(closest.map(([other, r]) => [report.modules[other], r]));
}

/**
 * @param {Group} group
 * @returns {Ranked}
 */
function rankByGroup(group) {
  const closest = getClosestModules(group);
  if (closest.size === 0) return { first: [group], columns: [], finding: "It comes first." };
  /** @param {Group} other */
  const r = (other) => (closest.has(other) ? Number(closest.get(other)) : null);
  return {
    first: [group, ...closest.keys()],
    columns: [makeNumberColumn(report.cells ? "Score r" : "Eigengene r", r)],
    finding: `It comes first, and then the ${formatCount(closest.size, "module")} with the closest ${patternNoun}s.`,
  };
}

export const getTraitKey = (/** @type {Term} */ term) => `trait ${getTraitLabel(term)}`;
export const getSetKey = (/** @type {{set: number}} */ { set }) => `set ${catalogue.sets[set].name}`;

/** @type {Ranking[] | undefined} */
let annotationRankings;

/**
 * @param {Clustering} clustering
 * @returns {Ranking[]}
 */
export function listRankings(clustering) {
  if (!annotationRankings) {
    const terms = getTraits().flatMap(({ levels }, trait) => [
      { trait },
      ...levels.map((_, level) => ({ trait, level })),
    ]);
    const tested = new Set(runClustering.groups.flatMap((group) => group.traits.map(getTraitKey)));
    const hasTest = (/** @type {Term} */ { trait, level }) =>
      getTraits()[trait].isBinary
        ? [0, 1].some((mapBestHit) => tested.has(getTraitKey({ trait, level: mapBestHit })))
        : tested.has(getTraitKey({ trait, level }));
    annotationRankings = [
      ...terms.filter(hasTest).map((/** @type {Term} */ term) => ({
        kind: "trait",
        key: getTraitKey(term),
        label: getTraitLabel(term),
        names: [getTraitLabel(term), ...(term.level === undefined ? [] : [getTraits()[term.trait].levels[term.level]])],
        rank: (/** @type {Clustering} */ current) => rankByTrait(term, current),
      })),
      ...catalogue.sets.map(({ name }, set) => ({
        kind: "set",
        key: getSetKey({ set }),
        label: getSetLabel({ set }),
        names: [name, getSetLabel({ set })],
        rank: (/** @type {Clustering} */ current) => rankBySet(set, current),
      })),
    ];
  }
  const byGroup = clustering.groups.map((group) => ({
    kind: "module",
    key: `module ${group.name}`,
    label: `${getGroupNoun(clustering)} ${group.name}`,
    // WGCNA calls the eigengene of blue MEblue.
    names: ["", "module ", "cluster ", "m", "me"].map((prefix) => prefix + group.name),
    group,
    rank: () => rankByGroup(group),
  }));
  return [...byGroup, ...annotationRankings];
}

/**
 * Ranks the table of modules, and brings it into view.
 * @param {string} ranking a key
 */
export function rankBy(ranking) {
  navigate({ ranking });
  getElement("ranking").scrollIntoView();
}
