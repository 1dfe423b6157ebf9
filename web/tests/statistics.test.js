import assert from "node:assert/strict";
import test from "node:test";
import { adjustLogPValues, computeLogFactorials, computeLogUpperTail } from "../src/statistics.js";

/** @param {number} mask */
function countBits(mask) {
  return mask.toString(2).replaceAll("0", "").length;
}

test("computeLogUpperTail equals an enumeration of all draws", () => {
  const population = 10;
  const logFactorials = computeLogFactorials(population);
  for (let drawn = 1; drawn <= population; ++drawn) {
    const draws = [...Array(2 ** population).keys()].filter((mask) => countBits(mask) === drawn);
    for (let marked = 1; marked <= population; ++marked) {
      const overlaps = draws.map((mask) => countBits(mask % 2 ** marked));
      for (const hits of new Set(overlaps)) {
        const expected = overlaps.filter((overlap) => overlap >= hits).length / draws.length;
        const actual = Math.exp(computeLogUpperTail(logFactorials, hits, marked, drawn));
        assert.ok(Math.abs(actual - expected) < 1e-12, `hits ${hits}, marked ${marked}, drawn ${drawn}`);
      }
    }
  }
});

test("adjustLogPValues is monotone, counts unlisted tests, and is at most 1", () => {
  const qValues = adjustLogPValues([0.001, 0.02, 0.021, 0.9].map(Math.log), 10).map(Math.exp);
  assert.deepEqual(
    qValues.map((q) => q.toFixed(6)),
    ["0.010000", "0.070000", "0.070000", "1.000000"]
  );
});
