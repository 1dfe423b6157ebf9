// The statistics of the test of a pasted gene list. All others are computed in C++.

/**
 * The log of the hypergeometric probability of `hits` or more among `drawn`, with `marked` successes in the population.
 * @param {number[]} logFactorials up to the population size
 * @param {number} hits
 * @param {number} marked
 * @param {number} drawn
 */
export function computeLogUpperTail(logFactorials, hits, marked, drawn) {
  const all = logFactorials.length - 1;
  const computeLogBinomial = (/** @type {number} */ n, /** @type {number} */ k) =>
    logFactorials[n] - logFactorials[k] - logFactorials[n - k];
  const terms = [];
  for (let k = hits; k <= Math.min(marked, drawn); ++k)
    terms.push(
      computeLogBinomial(marked, k) + computeLogBinomial(all - marked, drawn - k) - computeLogBinomial(all, drawn)
    );
  const largest = terms.reduce((most, term) => Math.max(most, term));
  return Math.min(0, largest + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - largest), 0)));
}

/**
 * Returns log(k!) for each k in [0, count].
 * @param {number} count
 */
export function computeLogFactorials(count) {
  const logFactorials = [0];
  for (let k = 1; k <= count; ++k) logFactorials.push(logFactorials[k - 1] + Math.log(k));
  return logFactorials;
}

/**
 * Returns the log of each Benjamini-Hochberg q. The tests that are not listed have p = 1.
 * @param {number[]} logPValues in ascending order
 * @param {number} testCount
 */
export function adjustLogPValues(logPValues, testCount) {
  const logQValues = [...logPValues];
  for (let rank = logPValues.length, minimum = 0; rank > 0; --rank)
    minimum = logQValues[rank - 1] = Math.min(minimum, logPValues[rank - 1] + Math.log(testCount / rank));
  return logQValues;
}
