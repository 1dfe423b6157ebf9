// One box that finds genes, a pasted list of them, modules, traits and gene sets.

import { getGroupNoun } from "./clustering.js";
import { catalogue, getGeneLabel, isSignificant, report } from "./data.js";
import { getElement, makeElement, makeLinkButton, setClickHandler } from "./dom.js";
import { enrichList, findGenesByName, splitList } from "./find_genes.js";
import { formatCount, formatInteger } from "./format.js";
import { makeGeneNameColumn, makeGroupLabel } from "./gene_columns.js";
import { foldText, getMatchQuality, hasCommonWord, matchQuality } from "./match_text.js";
import { getSetKey, listRankings } from "./rankings.js";
import { navigate, selectGene, selectGroup, state, subscribe } from "./state.js";
import { makeNumberColumn, makeQColumn, makeTable } from "./table.js";

/** Further traits and sets wait for a click. */
const initialRankingCount = 6;
const maxSearchLines = 4;
/**
 * @param {string} query
 * @returns {Matches}
 */
function findMatches(query) {
  const foldedQuery = foldText(query.trim());
  if (foldedQuery === "") return { genes: [], rankings: [] };
  // Of the sets that fit alike, those in which a group is enriched come first.
  const bestLogQ = new Map();
  for (const hit of state.clustering.groups.flatMap((group) => group.sets))
    bestLogQ.set(getSetKey(hit), Math.min(hit.logQ, bestLogQ.get(getSetKey(hit)) || 0));
  const found = listRankings(state.clustering)
    .map((ranking) => ({
      ranking,
      quality: getMatchQuality(ranking.names, foldedQuery),
      logQ: bestLogQ.get(ranking.key) || 0,
    }))
    .filter(({ ranking, quality }) => quality < (ranking.group ? matchQuality.start : matchQuality.none));
  const getTier = (/** @type {typeof found[0]} */ { ranking, quality }) =>
    quality === matchQuality.whole
      ? 0
      : ranking.kind === "trait"
        ? quality
        : matchQuality.none + Math.max(quality, matchQuality.word);
  found.sort((a, b) => getTier(a) - getTier(b) || a.logQ - b.logQ || a.ranking.label.length - b.ranking.label.length);
  const rankings = found.map(({ ranking }) => ranking);

  const named = new Set(findGenesByName(query.trim()));
  const genes = report.genes.names
    .map((id, gene) => ({
      gene,
      quality: named.has(gene) ? -1 : getMatchQuality([id, getGeneLabel(gene)], foldedQuery),
    }))
    .filter(({ quality }) => quality < matchQuality.none)
    .sort((a, b) => a.quality - b.quality || getGeneLabel(a.gene).length - getGeneLabel(b.gene).length);
  const names = splitList(query);
  const known = names.filter((name) => findGenesByName(name).length > 0).length;
  const isPhrase = rankings.length + genes.length > 0;
  if (known === 0 && genes.length === 0 && !found.some(({ ranking }) => ranking.kind !== "set")) {
    // A sheet's headings are abbreviated, so one common word is a match. Only enriched or exact sets rank higher.
    const traits = listRankings(state.clustering)
      .filter((ranking) => ranking.kind === "trait" && hasCommonWord(ranking.names, foldedQuery))
      .sort((a, b) => a.label.length - b.label.length);
    const index = found.filter(({ quality, logQ }) => quality === matchQuality.whole || logQ < 0).length;
    const merged = rankings.toSpliced(index, 0, ...traits);
    if (traits.length > 0) return { genes: [], rankings: merged, best: merged[0] };
  }
  // "Myc targets" is a phrase, though it holds a gene.
  if (names.length > 1 && (known === names.length || !isPhrase)) return { genes: [], rankings, list: names };
  if (genes.length === 0 && known === 1 && names.length === 1) return { genes: findGenesByName(names[0]), rankings };

  const [best] = found;
  const beatsGenes = best && (genes.length === 0 || best.quality < genes[0].quality);
  const isModule = best && best.ranking.group !== undefined;
  return { genes: genes.map(({ gene }) => gene), rankings, best: beatsGenes || isModule ? best.ranking : undefined };
}

/**
 * @param {string} id
 * @param {string} title
 * @param {(Node | string)[]} content
 */
function makeMatchPanel(id, title, ...content) {
  return makeElement("div", { id }, makeElement("h4", {}, title), ...content);
}

/** @param {number[]} genes */
function makeMatchedGenesTable(genes) {
  const { groupByGene, getReason } = state.clustering;
  /** @type {TableColumn<number>} */
  const locationColumn = {
    name: "Where",
    kind: "wide",
    value: (gene) => (groupByGene.get(gene) || { name: null }).name,
    show: (gene) => makeGroupLabel(groupByGene.get(gene), true) || `Left out: ${getReason(gene)}`,
  };
  return makeTable([makeGeneNameColumn(), locationColumn], genes, { onSelect: selectGene }).container;
}

/** @param {string[]} names */
function describeList(names) {
  const unknown = names.filter((name) => findGenesByName(name).length === 0);
  const genes = [...new Set(names.flatMap(findGenesByName))];
  const title = `${formatInteger(names.length - unknown.length)} of your ${formatCount(names.length, "name")} found`;
  const found = makeMatchPanel("found-genes", title);
  if (unknown.length > 0) found.append(makeElement("p", { id: "unknown" }, `Not in the table: ${unknown.join(", ")}`));
  if (genes.length === 0) return [found];
  found.append(makeMatchedGenesTable(genes));

  const noun = getGroupNoun(state.clustering);
  const hits = enrichList(genes, state.clustering.groups);
  // As in gclust enrich, one gene is no finding.
  const enriched = hits.filter((hit) => isSignificant(hit) && hit.shared.length > 1);
  /** @type {TableColumn<ListHit>[]} */
  const columns = [
    { name: "Module", value: ({ group }) => group.name, show: ({ group }) => makeGroupLabel(group) },
    makeNumberColumn("Yours", ({ shared }) => shared.length, 0),
    makeNumberColumn("Fold", ({ fold }) => fold, 1),
    makeQColumn(({ logQ }) => logQ),
    { name: "Genes", kind: "wide", value: ({ shared }) => shared.join(", ") },
  ];
  const options = {
    onSelect: (/** @type {ListHit} */ { group }) => selectGroup(group),
    isFaint: (/** @type {ListHit} */ hit) => !enriched.includes(hit),
  };
  const finding = `Enriched in ${enriched.length === 0 ? `no ${noun}` : formatCount(enriched.length, noun)}`;
  const listPanel = makeMatchPanel("list-modules", finding);
  if (hits.length > 0) listPanel.append(makeTable(columns, hits, options).container);
  listPanel.append(
    makeElement("p", { className: "help" }, "Two genes or more with q ≤ 0.05, against all of the table's genes.")
  );
  return [found, listPanel];
}

/** @param {Ranking[]} rankings */
function describeRankings(rankings) {
  const chips = makeElement("div", { className: "chips" });
  /** @param {Ranking} ranking */
  const makeChip = ({ key, kind, label, group }) => {
    const onclick = () => (group ? selectGroup(group) : navigate({ ranking: key }));
    const words = group ? [`Open ${label}`] : [makeElement("span", { className: "faint" }, `${kind} `), label];
    return makeElement("button", { onclick, className: key === state.ranking ? "current" : "" }, ...words);
  };
  const showAll = () => chips.replaceChildren(...rankings.map(makeChip));
  const isCurrentHidden = rankings.findIndex(({ key }) => key === state.ranking) >= initialRankingCount;
  if (rankings.length <= initialRankingCount || isCurrentHidden) showAll();
  else
    chips.append(
      ...rankings.slice(0, initialRankingCount).map(makeChip),
      makeLinkButton(`Show all ${rankings.length}`, showAll)
    );
  return makeMatchPanel("found-rankings", `Rank the ${getGroupNoun(state.clustering)}s by`, chips);
}

export function enableSearch() {
  const box = /** @type {HTMLTextAreaElement} */ (getElement("search"));
  const kinds = ["genes", ...(report.sheet ? ["a trait"] : []), ...(catalogue.sets.length > 0 ? ["a gene set"] : [])];
  box.placeholder = box.ariaLabel = `Find ${kinds.join(", ")} or a module`;
  let last = { query: "", clustering: state.clustering, matches: findMatches("") };
  /** @param {string} query */
  const getMatches = (query) => {
    if (query !== last.query || state.clustering !== last.clustering)
      last = { query, clustering: state.clustering, matches: findMatches(query) };
    return last.matches;
  };

  box.oninput = () => {
    const { best } = getMatches(box.value);
    navigate({ query: box.value, ranking: best ? best.key : "" }, "search");
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    const { best, genes } = getMatches(box.value);
    box.blur(); // a phone's keyboard would hide the result
    // Firefox has yet to scroll to the last letter typed, and would scroll back from the result.
    requestAnimationFrame(() => {
      if (best && best.group) selectGroup(best.group);
      else if (!best && genes.length > 0) selectGene(genes[0]);
    });
  };
  setClickHandler("clear-search", () => navigate({ query: "", ranking: "" }));
  subscribe(["query", "clustering", "ranking"], () => {
    if (box.value !== state.query) box.value = state.query;
    box.rows = Math.min(maxSearchLines, state.query.split("\n").length);
    const { genes, rankings, list, best } = getMatches(state.query);
    const panels = list ? describeList(list) : [];
    if (genes.length > 0) {
      const title = `${formatCount(genes.length, "gene")} with that in the name`;
      // They would push the ranking out of view.
      const table = best
        ? makeElement("details", {}, makeElement("summary", {}, "Show"), makeMatchedGenesTable(genes))
        : makeMatchedGenesTable(genes);
      panels.push(makeMatchPanel("found-genes", title, table));
    }
    if (rankings.length > 0) panels[best ? "unshift" : "push"](describeRankings(rankings));
    const nothing = makeElement("p", { className: "faint" }, "Nothing in this report has that in its name.");
    getElement("matches").replaceChildren(...(panels.length > 0 ? panels : [nothing]));
    getElement("matches").hidden = getElement("clear-search").hidden = state.query.trim() === "";
  });
}
