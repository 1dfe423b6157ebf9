// A table that sorts by any column.

import { makeElement, makeLinkButton } from "./dom.js";
import { formatFixed, formatInteger, formatQ } from "./format.js";

const collator = new Intl.Collator("en", { numeric: true });

/**
 * Further rows are rendered on a click. Thousands are slow to lay out, and on a phone a table that scrolled within the
 * page would catch the swipes.
 */
function getInitialRowCount() {
  return matchMedia("(max-width: 640px)").matches ? 8 : 400;
}

/**
 * @template Row
 * @param {string} name
 * @param {(row: Row) => number | null | undefined} readValue
 * @param {string} [help]
 * @returns {TableColumn<Row>}
 */
export function makeNumberColumn(name, readValue, decimals = 2, help) {
  const value = (/** @type {Row} */ row) => (typeof readValue(row) === "number" ? Number(readValue(row)) : null);
  const renderRows = (/** @type {Row} */ row) =>
    decimals === 0 && value(row) !== null ? formatInteger(Number(value(row))) : formatFixed(value(row), decimals);
  return { name, help, kind: "number", value, show: renderRows };
}

/**
 * @template Row
 * @param {(row: Row) => number | null} logQ
 * @param {string} [help]
 * @returns {TableColumn<Row>}
 */
export function makeQColumn(logQ, name = "q", help) {
  return { name, help, kind: "number", value: logQ, show: (row) => formatQ(logQ(row)) };
}

/**
 * Missing values sort last in both directions.
 * @param {Field} a
 * @param {Field} b
 * @param {number} direction
 */
function compareFields(a, b, direction) {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`));
}

/**
 * @template Row
 * @param {TableColumn<Row>} column
 * @param {Row} row
 */
function makeTableField(column, row) {
  const value = column.value(row);
  const field = makeElement(
    "td",
    { className: `${column.kind || ""}${column.isRanked ? " ranked" : ""}` },
    column.show ? column.show(row) : `${value === null ? "" : value}`
  );
  field.dataset.label = column.name;
  if (column.more || column.kind === "wide") field.title = column.more ? column.more(row) : String(field.textContent);
  return field;
}

/**
 * Gives each row several lines where the columns would not fit side by side.
 * @param {Element} container
 */
function fitTable(container) {
  const [table] = container.children;
  const { scrollTop } = container;
  table.classList.remove("stacked");
  table.classList.toggle("stacked", container.scrollWidth > container.clientWidth);
  container.scrollTop = scrollTop;
}

export function fitTables() {
  document.querySelectorAll(".scroll").forEach(fitTable);
}

/** Expands every table, for printing. */
export function showAllRows() {
  for (const button of document.querySelectorAll("#show-redundant, .more:not([hidden]) button"))
    /** @type {HTMLElement} */ (button).click();
}

/**
 * @template Row
 * @param {TableColumn<Row>[]} columns
 * @param {Row[]} given
 * @param {TableOptions<Row>} options
 * @returns {{container: HTMLElement, markRow: (row: Row | null | undefined, reveal?: boolean) => void}}
 */
export function makeTable(
  columns,
  given,
  { onSelect, isFaint, view = { sort: "", showsAllRows: false }, onViewChange } = {}
) {
  let rows = given;
  let shown = view.showsAllRows ? rows.length : getInitialRowCount();
  /** @type {Row | null | undefined} */
  let marked = null;
  const body = makeElement("tbody");
  const more = makeElement(
    "p",
    { className: "more" },
    makeLinkButton(`Show all ${formatInteger(rows.length)}`, () => {
      renderRows(rows.length);
      fitTable(container);
      view.showsAllRows = true;
      onViewChange?.(view);
    })
  );
  const container = makeElement("div", { className: "scroll" });

  /** @param {number} count */
  function renderRows(count) {
    shown = count;
    body.replaceChildren();
    for (const row of rows.slice(0, shown)) {
      const className = isFaint && isFaint(row) ? "faint" : "";
      const line = makeElement("tr", { className }, ...columns.map((column) => makeTableField(column, row)));
      if (onSelect) {
        line.tabIndex = 0;
        line.onclick = () => onSelect(row);
        line.onkeydown = (event) => {
          if (event.key === "Enter") onSelect(row);
        };
      }
      line.setAttribute("aria-current", String(row === marked));
      body.append(line);
    }
    more.hidden = shown >= rows.length;
  }

  const headings = columns.map((column) => {
    const onclick = () => {
      view.sort = view.sort === column.name ? `-${column.name}` : column.name;
      sortRows();
      container.scrollTop = 0;
      onViewChange?.(view);
    };
    const properties = { className: column.kind === "number" ? "number" : "", title: column.help ?? "" };
    return makeElement("th", properties, makeElement("button", { onclick }, column.name));
  });

  function sortRows() {
    columns.forEach(({ name, value }, i) => {
      const direction = view.sort === name ? 1 : view.sort === `-${name}` ? -1 : 0;
      if (direction === 0) return headings[i].removeAttribute("aria-sort");
      headings[i].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      rows = given.toSorted((a, b) => compareFields(value(a), value(b), direction));
    });
    renderRows(shown);
  }

  container.append(makeElement("table", {}, makeElement("thead", {}, makeElement("tr", {}, ...headings)), body), more);
  sortRows();
  queueMicrotask(() => fitTable(container));

  return {
    container,
    markRow(row, reveal = true) {
      marked = row;
      fitTable(container);
      const position = row === null || row === undefined ? -1 : rows.indexOf(row);
      const scrolls = reveal && position >= 0 && container.scrollHeight > container.clientHeight;
      if (scrolls && position >= shown) renderRows(position + 20);
      [...body.rows].forEach((line, i) => line.setAttribute("aria-current", String(i === position)));
      if (!scrolls) return;
      const { offsetTop, offsetHeight } = body.rows[position];
      const below = offsetTop - container.scrollTop;
      if (below < offsetHeight || below + offsetHeight > container.clientHeight)
        container.scrollTop = offsetTop - container.clientHeight / 2;
    },
  };
}
