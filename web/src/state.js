// The selection. It is stored in the URL's fragment, for reloading, history navigation and sharing.

import { loadClustering, runClustering } from "./clustering.js";
import { report } from "./data.js";
import { getElement, markBusyUntil, waitForTasks } from "./dom.js";
import { findGenesByName } from "./find_genes.js";
import { getScrollPosition, restoreScrollPosition } from "./scroll_position.js";

/** @type {State} Without a `group` the page shows the first, and marks none. */
export const state = {
  clustering: runClustering,
  group: null,
  gene: null,
  query: "",
  ranking: "",
  family: "",
  urlError: "",
  sort: "",
  showsAllRows: false,
};

/** The scroll position is saved after this many ms without scrolling, as browsers rate-limit `replaceState`. */
const scrollSaveDelay = 200;

/** @type {[(keyof State)[], () => void][]} */
const subscribers = [];
/** The name of the last step. Further characters of a search, or moves of the slider, share its history entry. */
let lastStep = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let scrollSaveTimer;

/**
 * Calls `render` at the start, and whenever one of `keys` changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} render
 */
export function subscribe(keys, render) {
  subscribers.push([keys, render]);
}

/** @returns {Group | undefined} */
export function getShownGroup() {
  return state.group ?? state.clustering.groups[0];
}

/** @param {Partial<State>} changes */
function applyChanges(changes, isStart = false) {
  const before = { ...state };
  // A sort column would override the order of a new ranking.
  const isNewRanking = changes.ranking !== undefined && changes.ranking !== state.ranking;
  Object.assign(state, isNewRanking ? { sort: "" } : {}, changes);
  for (const [keys, render] of subscribers) if (isStart || keys.some((key) => before[key] !== state[key])) render();
}

function formatUrl() {
  const { clustering, group, gene } = state;
  const parts = {
    tcurv: clustering.stop === undefined ? "" : `${report.sliderData?.stops[clustering.stop].level}`,
    family: state.family,
    module: group?.name ?? "",
    gene: gene === null ? "" : report.genes.names[gene],
    search: state.query,
    rank: state.ranking,
    sort: state.sort,
    rows: state.showsAllRows ? "all" : "",
  };
  const url = new URL(location.href);
  url.hash = `${new URLSearchParams(Object.entries(parts).filter(([, value]) => value !== ""))}`;
  return url.href;
}

/**
 * A URL without `sort` or `rows` leaves the current ones unchanged.
 * @returns {Promise<Partial<State>>}
 */
async function parseUrl() {
  const parts = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const stop = report.sliderData?.stops.findIndex(({ level }) => level === parseFloat(parts.tcurv)) ?? -1;
  const clustering =
    stop === state.clustering.stop ? state.clustering : await loadClustering(stop < 0 ? undefined : stop);
  const geneById = report.genes.names.indexOf(parts.gene);
  const [gene = null] = geneById >= 0 ? [geneById] : parts.gene ? findGenesByName(parts.gene) : [];
  const group = clustering.groups.find(({ name }) => name === parts.module);
  const family = report.families.find(({ name }) => name === parts.family);
  const unknownParts = Object.entries({ tcurv: stop < 0 ? null : stop, family, module: group, gene })
    .filter(([key, value]) => parts[key] && (value === null || value === undefined))
    .map(([key]) => `no ${key} ${parts[key]}`);
  return {
    clustering,
    group: group ?? clustering.groupByGene.get(gene ?? -1) ?? null,
    gene,
    query: parts.search ?? "",
    ranking: parts.rank ?? "",
    family: family?.name ?? "",
    urlError: unknownParts.length > 0 ? `This report has ${unknownParts.join(", ")}. Check the address.` : "",
    ...(parts.sort ? { sort: parts.sort } : {}),
    ...(parts.rows === "all" ? { showsAllRows: true } : {}),
  };
}

function saveScrollPosition() {
  clearTimeout(scrollSaveTimer);
  history.replaceState(getScrollPosition(), "");
}

/**
 * Applies `changes` as a new history entry.
 * @param {Partial<State>} changes
 * @param {string} [step] consecutive calls with the same nonempty name share one entry
 */
export function navigate(changes, step = "") {
  const continuesStep = step !== "" && step === lastStep;
  if (!continuesStep) saveScrollPosition();
  applyChanges({ urlError: "", ...changes });
  const url = formatUrl();
  if (url === location.href) return;
  history[continuesStep ? "replaceState" : "pushState"](null, "", url);
  lastStep = step;
}

/**
 * Records in the current history entry what the page shows already, without notifying the subscribers.
 * @param {Partial<State>} changes
 */
export function recordView(changes) {
  Object.assign(state, changes);
  history.replaceState(history.state, "", formatUrl());
}

export function scrollToSelection() {
  getElement(state.gene === null ? "detail" : "gene").scrollIntoView();
}

/**
 * Selects a group, and scrolls to its details.
 * @param {Group} group
 */
export function selectGroup(group) {
  navigate({ group, gene: null });
  scrollToSelection();
}

/**
 * Selects a gene, with its group if it has one, and scrolls to its details.
 * @param {number} gene
 */
export function selectGene(gene) {
  navigate({ group: state.clustering.groupByGene.get(gene) ?? state.group, gene });
  scrollToSelection();
}

function scrollToUrlTarget() {
  if (state.urlError) scrollTo(0, 0);
  else if (state.group || state.gene !== null) scrollToSelection();
  else if (state.query || state.ranking) getElement("explore").scrollIntoView();
  else if (state.clustering !== runClustering) getElement("network").scrollIntoView();
  else if (state.family) document.querySelector("#family-list details[open]")?.scrollIntoView();
}

/**
 * Shows the current history entry, at its saved scroll position or else at the target of its URL.
 * @param {boolean} isStart
 */
async function showHistoryEntry(isStart) {
  clearTimeout(scrollSaveTimer);
  lastStep = "";
  const position = history.state;
  applyChanges(await parseUrl(), isStart);
  if (!state.urlError) recordView({});
  // Heatmaps and figures change the page's height when they arrive.
  await waitForTasks(document.body);
  if (state.urlError || !position || !restoreScrollPosition(position)) scrollToUrlTarget();
}

export async function restoreFromUrl() {
  // The browser would restore a pixel offset before the page has its height.
  history.scrollRestoration = "manual";
  subscribe(["urlError"], () => {
    Object.assign(getElement("url-error"), { textContent: state.urlError, hidden: state.urlError === "" });
  });
  await showHistoryEntry(true);
  addEventListener("popstate", () => markBusyUntil(document.body, showHistoryEntry(false)));
  addEventListener("scroll", () => {
    clearTimeout(scrollSaveTimer);
    scrollSaveTimer = setTimeout(saveScrollPosition, scrollSaveDelay);
  });
}
