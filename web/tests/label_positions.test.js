import assert from "node:assert/strict";
import test from "node:test";
import { rankLabelPositions } from "../src/label_positions.js";

test("rankLabelPositions stays on a ring, whose median is its empty centre", () => {
  /** @type {Pair[]} */
  const ring = Array.from({ length: 1000 }, (_, i) => [100 * Math.cos(i), 100 * Math.sin(i)]);
  assert.equal(Math.round(Math.hypot(...rankLabelPositions(ring)[0])), 100);
});

test("rankLabelPositions prefers the larger of two clusters", () => {
  /** @type {Pair[]} */
  const points = Array.from({ length: 100 }, (_, i) => [(i < 40 ? 0 : 300) + (i % 10), i % 7]);
  assert.ok(rankLabelPositions(points)[0][0] >= 300);
});
