// The table of modules.

import { mean } from "d3-array";
import { runClustering } from "./clustering.js";
import { findBestTrait, getGeneColumn, getGeneLabel, getModuleValue, getSetLabel, getTraitLabel } from "./data.js";
import { report } from "./data.js";
import { getElement, makeElement, makeLinkButton } from "./dom.js";
import { formatFixed, formatQ } from "./format.js";
import { makeGroupLabel } from "./gene_columns.js";
import { listRankings } from "./rankings.js";
import { getShownGroup, navigate, recordView, selectGroup, state, subscribe } from "./state.js";
import { makeNumberColumn, makeTable } from "./table.js";
import { goToClustering } from "./threshold_slider.js";

/**
 * A column for the best of each module's sets or traits, which sorts by q.
 * @template {{logQ: number | null, r?: number}} Hit
 * @param {string} name
 * @param {(module: Group) => Hit | undefined} best
 * @param {(hit: Hit) => string} label
 * @returns {TableColumn<Group>}
 */
function makeBestHitColumn(name, best, label) {
  /**
   * @template Result
   * @param {(hit: Hit) => Result} some
   * @param {Result} none
   */
  const mapBestHit = (some, none) => (/** @type {Group} */ module) => {
    const hit = best(module);
    return hit ? some(hit) : none;
  };
  return {
    name,
    kind: "wide",
    help: "The best with q ≤ 0.05, by which it sorts. Where there is no q, r counts.",
    value: mapBestHit((hit) => (hit.logQ === null ? -Number(hit.r) : hit.logQ), null),
    show: mapBestHit(label, ""),
    more: mapBestHit((hit) => (hit.logQ === null ? label(hit) : `${label(hit)} (q = ${formatQ(hit.logQ)})`), ""),
  };
}

/**
 * The mean over its genes, if the run had resamples.
 * @param {Group} group
 */
export function getStability(group) {
  const values = getGeneColumn("stability");
  return values && group.level === undefined
    ? mean(group.genes, (gene) => /** @type {number | null} */ (values[gene]))
    : undefined;
}

/**
 * @param {string} name
 * @returns {TableColumn<Group>}
 */
export function makeGroupColumn(name) {
  return { name, value: (group) => group.name, show: makeGroupLabel };
}

/**
 * @param {Group[]} groups
 * @param {Clustering} clustering
 */
export function makeModuleColumns(groups, clustering) {
  /** @type {TableColumn<Group>[]} */
  const columns = [makeNumberColumn("Genes", (m) => m.genes.length, 0)];
  if (groups[0].core !== undefined)
    columns.push(
      makeNumberColumn("Core", (m) => m.core, 0, "Its genes that clearly belong to it and to no other module")
    );
  columns.push(
    { name: "Hub", kind: "name", help: "The most central gene", value: (m) => getGeneLabel(m.genes[0]) },
    makeNumberColumn(
      report.expression ? "Mean |r|" : "Mean similarity",
      (m) => m.meanR,
      2,
      "Over all pairs of its genes"
    )
  );
  if (getStability(groups[0]) !== undefined)
    columns.push(makeNumberColumn("Stability", getStability, 2, "How well it came back in reruns, from 0 to 1"));
  if (groups.some((group) => getModuleValue(group, "morans_i") !== undefined)) {
    const help = "Near 1 if neighbours in the tissue score alike, and near 0 without a spatial pattern";
    columns.push(makeNumberColumn("Moran's I", (group) => getModuleValue(group, "morans_i"), 2, help));
  }
  if (report.expression && clustering === runClustering) {
    columns.push({
      name: "Beats chance",
      help: "Sorts by the weight of evidence",
      value: ({ evidence = null }) => evidence,
      show: (m) => (m.isBroad ? "broad" : m.beatsChance ? "yes" : makeElement("span", { className: "faint" }, "no")),
    });
  }
  if (report.sets) columns.push(makeBestHitColumn("Best gene set", (/** @type {Group} */ m) => m.sets[0], getSetLabel));
  if (report.sheet) {
    columns.push(
      makeBestHitColumn(
        "Best trait",
        (m) => findBestTrait(m),
        (hit) => `${getTraitLabel(hit)} (r\u00a0=\u00a0${formatFixed(hit.r)})`
      )
    );
  }
  return columns;
}

/** @param {Group} module */
function getFamilyName(module) {
  return (
    report.families.find((family) => family.modules.some((index) => report.modules[index] === module))?.name ?? null
  );
}

/** @type {TableColumn<Group>} */
const familyColumn = { name: "Family", kind: "number", value: (module) => getFamilyName(module) };

/** Related modules stand side by side, unless the reader has asked for a ranking. */
function arrangeGroups() {
  const { clustering } = state;
  const usual = clustering === runClustering ? report.order.map((module) => report.modules[module]) : clustering.groups;
  const ranking = state.ranking === "" ? undefined : listRankings(clustering).find(({ key }) => key === state.ranking);
  if (!ranking) {
    const order = clustering === runClustering ? "Related modules are side by side. " : "";
    return { rows: usual, columns: [], words: [`${order}Click a row for its details, or a heading to sort.`] };
  }
  const { first, columns, finding } = ranking.rank(clustering);
  const undo = makeLinkButton("Undo", () => navigate({ ranking: "" }));
  const words = [makeElement("b", {}, `Ranked by ${ranking.label}.`), ` ${finding} `, undo];
  return { rows: [...new Set([...first, ...usual])], columns, words };
}

export function showModuleList() {
  /** @type {ReturnType<typeof makeTable<Group>> | undefined} */
  let table;
  subscribe(["clustering", "ranking", "sort", "showsAllRows"], () => {
    const { groups, stop } = state.clustering;
    getElement("modules-title").textContent = "Modules";
    getElement("modules-back").replaceChildren();
    if (report.sliderData && stop !== undefined) {
      const { stops, start } = report.sliderData;
      getElement("modules-title").textContent = `Clusters at Tcurv ${stops[stop].level}`;
      getElement("modules-back").append(
        makeLinkButton(`Back to ${stops[start].level}`, () => goToClustering(runClustering))
      );
    }
    getElement("modules").hidden = groups.length === 0;
    if (groups.length === 0) {
      getElement("ranking").textContent = "There are none. The search still tells why a gene was left out.";
      getElement("modules").replaceChildren();
      return;
    }
    const { rows, columns, words } = arrangeGroups();
    const nameColumn = makeGroupColumn(stop === undefined ? "Module" : "Cluster");
    const familyColumns = stop === undefined && report.families.length > 0 ? [familyColumn] : [];
    const ranked = columns.map((column) => ({ ...column, isRanked: true }));
    table = makeTable([nameColumn, ...ranked, ...makeModuleColumns(groups, state.clustering), ...familyColumns], rows, {
      onSelect: selectGroup,
      view: { sort: state.sort, showsAllRows: state.showsAllRows },
      onViewChange: recordView,
    });
    getElement("ranking").replaceChildren(...words);
    getElement("modules").replaceChildren(table.container);
    table.markRow(getShownGroup(), state.group !== null && state.ranking === "");
  });
  subscribe(["group"], () => table && table.markRow(getShownGroup(), state.group !== null));
}
