// Formats numbers for display.

/** @param {number} count */
export function formatInteger(count) {
  return count.toLocaleString("en");
}

/**
 * "1 gene", "12,625 genes".
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${formatInteger(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number | null | undefined} value
 * @param {number} decimals
 */
export function formatFixed(value, decimals = 2) {
  return typeof value === "number" ? value.toFixed(decimals).replace("-", "−") : "";
}

/**
 * A q from its logarithm, as the commands write it: 0.012 or 3.1e-412.
 * @param {number | null} logQ
 */
export function formatQ(logQ, digits = 2) {
  if (logQ === null) return "";
  const power = logQ / Math.LN10;
  const [mantissa, carried] = (10 ** (power - Math.floor(power)))
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  const exponent = Math.floor(power) + carried;
  return exponent >= -4 ? `${Number(`${mantissa}e${exponent}`)}` : `${mantissa}e-${`${-exponent}`.padStart(2, "0")}`;
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
