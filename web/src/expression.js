// Unpacks the expression values, a chunk at a time as they are needed.

import { report, unpackText } from "./data.js";

const rowIndexByGene = new Map((report.expression ? report.expression.genes : []).map((gene, i) => [gene, i]));
/** @type {Promise<string[]>[]} */
const unpacked = [];

/**
 * A very large table gives the report the values of each module's most central genes only.
 * @param {number} gene
 */
export function hasValues(gene) {
  return rowIndexByGene.has(gene);
}

/**
 * Each gene's line of TSV, as gclust writes it.
 * @param {Expression} expression
 * @param {number[]} genes
 */
export function loadLines({ chunks, chunkRows }, genes) {
  return Promise.all(
    genes.map(async (gene) => {
      const position = Number(rowIndexByGene.get(gene));
      const chunk = Math.floor(position / chunkRows);
      if (!unpacked[chunk]) unpacked[chunk] = unpackText(chunks[chunk]).then((text) => text.split("\n"));
      return (await unpacked[chunk])[position % chunkRows];
    })
  );
}

/**
 * Each gene's values, with NaN for a gap.
 * @param {Expression} expression
 * @param {number[]} genes
 */
export async function loadValues(expression, genes) {
  return (await loadLines(expression, genes)).map((line) => line.split("\t").slice(1).map(Number));
}
