// The first screen: a row for each family of modules, which expands to a table of them.

import { greatest, least, sum } from "d3-array";
import { runClustering } from "./clustering.js";
import { getFollowedLabel, getGeneLabel, getSetLabel, isSignificant, report } from "./data.js";
import { getElement, makeElement, makeLinkButton, preserveScrollAnchor } from "./dom.js";
import { formatCount, formatFixed, formatQ } from "./format.js";
import { makeGroupColumn, makeModuleColumns } from "./module_list.js";
import { makeProfileChart } from "./profile_chart.js";
import { navigate, selectGroup, state, subscribe } from "./state.js";
import { makeTable } from "./table.js";

/** Further families are shown on a click, so that the search stays near the top of the page. */
const initialFamilyCount = 8;

/** @param {Family} family */
function countFamilyGenes({ modules }) {
  return sum(modules, (module) => report.modules[module].genes.length);
}

/** Families of modules that are all compatible with chance are no finding. */
export function hasFamilyOverview() {
  return (
    report.families.length > 0 &&
    !report.cohorts &&
    report.modules.some((module) => module.beatsChance || module.isBroad)
  );
}

/** @param {Family} family */
function describeProfile({ profile, groups }) {
  if (!profile) return report.cells ? "" : "Samples in the table's order";
  if (profile.logQ !== null && !isSignificant(profile)) return `By ${profile.column}: not significant`;
  if (profile.r !== undefined)
    return `${profile.r > 0 ? "Rises" : "Falls"} with ${profile.column} (r = ${formatFixed(profile.r)})`;
  const [highest, lowest] = [greatest(groups, ({ mean }) => mean), least(groups, ({ mean }) => mean)];
  return `By ${getFollowedLabel(profile.column)}: highest in ${highest?.label}, lowest in ${lowest?.label}`;
}

/** @param {Family} family */
function describeFollowed({ follows, modules }) {
  if (follows !== undefined) return `Follows ${getFollowedLabel(follows)}`;
  const module = modules.map((index) => report.modules[index]).find((member) => member.follows !== undefined);
  return module?.follows === undefined ? "" : `Module ${module.name} follows ${getFollowedLabel(module.follows)}`;
}

/**
 * @param {string} className
 * @param {string | Node} main
 * @param {string} note
 */
function makeSummaryField(className, main, note) {
  return makeElement(
    "span",
    { className },
    makeElement("span", {}, main),
    makeElement("small", { className: "faint" }, note)
  );
}

/** @param {Family} family */
function makeFamilyRow(family) {
  const { name, bestSet } = family;
  const modules = family.modules.map((module) => report.modules[module]);
  const broadCount = modules.filter((module) => module.isBroad).length;
  const size = `${formatCount(countFamilyGenes(family), "gene")} in ${formatCount(modules.length, "module")}`;
  const hubs = modules.slice(0, 3).map((module) => getGeneLabel(module.genes[0]));
  const summary = makeElement(
    "summary",
    {},
    makeSummaryField("family-name", `Family ${name}`, size + (broadCount > 0 ? `, ${broadCount} broad` : "")),
    makeSummaryField("family-follows", describeFollowed(family), describeProfile(family)),
    makeElement("span", { className: "family-profile" }, makeProfileChart(family, modules[0].rim)),
    makeSummaryField(
      "family-set",
      bestSet ? `${getSetLabel(bestSet)} (q\u00a0=\u00a0${formatQ(bestSet.logQ)})` : "",
      `${hubs.length === 1 ? "Hub" : "Hubs"}: ${hubs.join(", ")}`
    )
  );
  const row = makeElement("details", {}, summary);
  summary.onclick = (event) => {
    event.preventDefault();
    preserveScrollAnchor(summary, () => navigate({ family: row.open ? "" : name }, "family"));
  };
  subscribe(["family"], () => {
    row.open = state.family === name;
    if (!row.open) return;
    const columns = [makeGroupColumn("Module"), ...makeModuleColumns(modules, runClustering)];
    const view = { sort: "", showsAllRows: true };
    if (row.children.length === 1) row.append(makeTable(columns, modules, { onSelect: selectGroup, view }).container);
  });
  return row;
}

export function showFamilies() {
  if (!hasFamilyOverview()) return;
  const rows = report.families.map(makeFamilyRow);
  const showAll = () => getElement("family-list").replaceChildren(...rows);
  const more = makeElement("p", { className: "more" }, makeLinkButton(`Show all ${rows.length} families`, showAll));
  getElement("family-list").append(
    ...rows.slice(0, initialFamilyCount),
    ...(rows.length > initialFamilyCount ? [more] : [])
  );
  subscribe(["family"], () => rows.some((row) => row.open && !row.isConnected) && showAll());
  subscribe(["clustering"], () => (getElement("families").hidden = state.clustering !== runClustering));
}
