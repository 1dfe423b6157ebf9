// Scores a search query against names.

/** A shorter query, such as 17, is a substring of too many ids. */
const minSubstringLength = 3;
/** How well a name matches, the best first. */
export const matchQuality = { whole: 0, start: 1, word: 2, part: 3, none: 4 };

/** @param {string} text */
export function foldText(text) {
  return text.toLowerCase().replace(/[_\s]+/g, " ");
}

/**
 * @param {string[]} names
 * @param {string} foldedQuery folded
 */
export function getMatchQuality(names, foldedQuery) {
  const words = foldedQuery.split(" ");
  return Math.min(
    ...names.map(foldText).map((name) => {
      if (name.startsWith(foldedQuery)) return name === foldedQuery ? matchQuality.whole : matchQuality.start;
      if (name.includes(` ${foldedQuery}`)) return matchQuality.word;
      return foldedQuery.length >= minSubstringLength && words.every((word) => name.includes(word))
        ? matchQuality.part
        : matchQuality.none;
    })
  );
}

/**
 * Whether a word of `foldedQuery` is a word of one of `names`, as in "body weight" and weight_g.
 * @param {string[]} names
 * @param {string} foldedQuery
 */
export function hasCommonWord(names, foldedQuery) {
  /** @param {string} text */
  const splitWords = (text) => text.split(/[^\p{L}\p{N}]+/u).filter((word) => word.length >= minSubstringLength);
  const words = new Set(names.flatMap((name) => splitWords(foldText(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")))));
  return splitWords(foldedQuery).some((word) => words.has(word));
}
