import assert from "node:assert/strict";
import test from "node:test";
import { formatCount, formatFixed, formatQ } from "../src/format.js";

test("formatCount groups digits and pluralises the noun", () => {
  assert.deepEqual(
    [0, 1, 12625].map((count) => formatCount(count, "gene")),
    ["0 genes", "1 gene", "12,625 genes"]
  );
});

test("formatFixed writes a minus sign, and nothing for a missing value", () => {
  assert.deepEqual(
    [-0.126, 1, null, undefined].map((value) => formatFixed(value)),
    ["−0.13", "1.00", "", ""]
  );
});

test("formatQ equals printf's %.2g", () => {
  const expected = ["1", "0.012", "0.0001", "9.9e-05", "3.1e-12"];
  assert.deepEqual(
    expected.map((text) => formatQ(Math.log(Number(text)))),
    expected
  );
  assert.equal(formatQ(Math.log(0.0999)), "0.1");
  assert.equal(formatQ(null), "");
});

test("formatQ does not underflow", () => {
  assert.equal(formatQ(Math.log(3.1) - 412 * Math.LN10), "3.1e-412");
});
