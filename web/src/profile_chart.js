// A small chart of a family's eigengene over the design.

import { extent } from "d3-array";
import { report } from "./data.js";
import { formatFixed } from "./format.js";

const [chartWidth, chartHeight, margin] = [220, 44, 3];
/** Up to this many samples are drawn as dots over the bars of their groups. */
const maxDotCount = 200;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function makeSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Draws a bar for each group's mean with its samples as dots or, without groups, a bar for each sample.
 * @param {Family} family
 * @param {string} colour
 */
export function makeProfileChart({ values, groups }, colour) {
  const bars =
    groups.length > 0
      ? groups
      : values.map((mean, i) => ({ label: report.expression?.samples[i], mean: mean ?? 0, samples: [] }));
  const dots = bars.map(({ samples }) => (values.length <= maxDotCount ? samples.flatMap((i) => values[i] ?? []) : []));
  const [low = 0, high = 0] = extent([0, ...bars.map(({ mean }) => mean), ...dots.flat()]);
  /** @param {number} value */
  const getY = (value) => margin + ((chartHeight - 2 * margin) * (high - value)) / (high - low || 1);
  const pitch = chartWidth / bars.length;
  const shapes = bars.flatMap(({ label, mean }, i) => [
    makeSvgElement(
      "rect",
      {
        x: (i + 0.1) * pitch,
        width: 0.8 * pitch,
        y: getY(Math.max(0, mean)),
        height: Math.abs(getY(mean) - getY(0)),
        opacity: dots[i].length > 0 ? 0.35 : 1,
      },
      makeSvgElement("title", {}, `${label}: ${formatFixed(mean)}`)
    ),
    ...dots[i].map((value, j) =>
      makeSvgElement("circle", { cx: (i + 0.2 + (0.6 * (j + 0.5)) / dots[i].length) * pitch, cy: getY(value), r: 1.4 })
    ),
  ]);
  const baseline = makeSvgElement("line", {
    x2: chartWidth,
    y1: getY(0),
    y2: getY(0),
    stroke: report.colours.absent,
    "stroke-width": 0.5,
  });
  return makeSvgElement(
    "svg",
    { viewBox: `0 0 ${chartWidth} ${chartHeight}`, fill: colour, "aria-hidden": "true" },
    baseline,
    ...shapes
  );
}
