// Finds genes by their names, and the groups in which a list of them is enriched.

import { getGeneLabel, report } from "./data.js";
import { adjustLogPValues, computeLogFactorials, computeLogUpperTail } from "./statistics.js";

/** @type {Map<string, number[]> | undefined} */
let genesByName;

/** @param {string} name */
function normaliseName(name) {
  return name.toLowerCase().replace(/^((?:ens[a-z]*|[nx][mrp]_)\d+)\.\d+$/, "$1");
}

/**
 * The genes with this id or symbol, in any case, and in any version of an Ensembl or RefSeq id.
 * @param {string} name
 */
export function findGenesByName(name) {
  if (!genesByName) {
    const index = (genesByName = new Map());
    report.genes.names.forEach((id, gene) => {
      // A protein group, or a probe with several symbols, also goes by each of them.
      const names = [id, getGeneLabel(gene)].flatMap((whole) => [whole, ...whole.split(/\s*(?:;|\/\/\/)\s*/)]);
      for (const key of new Set(names.map(normaliseName))) {
        if (index.has(key)) index.get(key).push(gene);
        else index.set(key, [gene]);
      }
    });
  }
  const genes = genesByName.get(normaliseName(name)) || [];
  // Dl and dl are two genes of the fly.
  const exact = genes.filter((gene) => report.genes.names[gene] === name || getGeneLabel(gene) === name);
  return exact.length > 0 ? exact : genes;
}

/**
 * The names in a pasted list. Names can hold commas and spaces, so a piece is split further only if it is no name.
 * @param {string} text
 * @returns {string[]}
 */
export function splitList(text, separators = [/[\r\n]+/, /[\t;]/, /,\s+/, /,/, /\s+/]) {
  const piece = text.trim();
  // As R and Python write a list.
  const bare = piece.replace(/^(c\(|\[)?["'“‘]|["'”’][)\]]?$/g, "");
  const name = [piece, bare].find((candidate) => candidate !== "" && findGenesByName(candidate).length > 0);
  if (name !== undefined) return [name];
  if (separators.length === 0) return bare === "" ? [] : [bare];
  return [...new Set(piece.split(separators[0]).flatMap((part) => splitList(part, separators.slice(1))))];
}

/**
 * The groups that hold any of `genes`, the most enriched first. This is the test of `gclust enrich`, with the whole
 * table as the background and q over all groups. Probes with one symbol count as one gene.
 * @param {number[]} genes
 * @param {Group[]} groups
 * @returns {ListHit[]}
 */
export function enrichList(genes, groups) {
  const listed = new Set(genes.map(getGeneLabel));
  const all = new Set(report.genes.names.map((_, gene) => getGeneLabel(gene))).size;
  const logFactorials = computeLogFactorials(all);
  const hits = groups.flatMap((group) => {
    const own = [...new Set(group.genes.map(getGeneLabel))];
    const shared = own.filter((label) => listed.has(label));
    if (shared.length === 0) return [];
    const fold = (shared.length * all) / own.length / listed.size;
    return [{ group, shared, fold, logQ: computeLogUpperTail(logFactorials, shared.length, listed.size, own.length) }];
  });
  hits.sort((a, b) => a.logQ - b.logQ);
  const logQValues = adjustLogPValues(
    hits.map((hit) => hit.logQ),
    groups.length
  );
  return hits.map((hit, i) => ({ ...hit, logQ: logQValues[i] }));
}
