import assert from "node:assert/strict";
import test from "node:test";
import { foldText, getMatchQuality, hasCommonWord, matchQuality } from "../src/match_text.js";

test("getMatchQuality ranks whole names, prefixes, words and substrings", () => {
  const queries = ["Body Weight", "body", "weight", "eigh", "ei", "length"];
  const { whole, start, word, part, none } = matchQuality;
  assert.deepEqual(
    queries.map((query) => getMatchQuality(["id", "body_weight"], foldText(query))),
    [whole, start, word, part, none, none]
  );
});

test("hasCommonWord splits names at punctuation and at a change of case, and ignores short words", () => {
  const names = ["weight_g", "Weight.kg", "birthWeight", "weighted", "length_g"];
  assert.deepEqual(
    names.map((name) => hasCommonWord([name], "body weight g")),
    [true, true, true, false, false]
  );
});
