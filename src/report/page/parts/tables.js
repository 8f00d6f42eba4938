// Tables that sort on a click. Only the rows on show become elements, so they may be very long.

const ROWS_AT_A_TIME = 100;
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;
const isBlank = (cell) => (cell ?? "") === "";

// The rows of a table that came as an object of columns.
function rowsOf(columns) {
  const rows = Object.values(columns)[0].map(() => ({}));
  for (const [key, cells] of Object.entries(columns)) {
    rows.forEach((row, place) => { row[key] = cells[place]; });
  }
  return rows;
}

// Blank cells come last, whichever way the others run.
function sortedPlaces(keys, direction) {
  const places = [...keys.keys()];
  const compare = (a, b) => (typeof a === "string" ? naturalOrder(a, b) : a - b);
  return places.filter((place) => !isBlank(keys[place]))
    .sort((a, b) => direction * compare(keys[a], keys[b]))
    .concat(places.filter((place) => isBlank(keys[place])));
}

function columnOf([heading, field, digits, sortKey], rows) {
  const cell = typeof field === "string" ? (row) => row[field] : field;
  const plain = (value) => (value instanceof Object ? html("td", {}, value).textContent : value);
  const keyOf = sortKey ?? ((row, place) => plain(cell(row, place)));
  const first = rows.findIndex((row, place) => !isBlank(keyOf(row, place)));
  const isNumber = first >= 0 && typeof cell(rows[first], first) === "number";
  return { heading, digits, cell, keyOf, isEmpty: first < 0, isNumber };
}

// Each column is [heading, key or function of the row, digits, function to sort by]. The last two
// are optional. Empty columns are left out.
function table(rows, allColumns) {
  if (rows.length === 0) return null;
  const columns = allColumns.map((each) => columnOf(each, rows)).filter(({ isEmpty }) => !isEmpty);
  const styleFor = ({ isNumber }) => (isNumber ? { class: "number" } : {});
  const body = html("tbody");
  const more = html("p", { class: "more" });
  let order = rows.map((_, place) => place);

  function showMore() {
    const next = order.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME);
    body.append(...next.map((place) => html("tr", {}, columns.map((column) =>
      html("td", styleFor(column), formatted(column.cell(rows[place], place), column.digits))))));
    refill(more, body.rows.length < rows.length &&
      [`${body.rows.length} of ${formatted(rows.length)} rows. `, button("Show more", showMore)]);
  }

  // Numbers first run from the highest down, and texts from A to Z.
  function sortBy(column, heading) {
    const before = heading.getAttribute("aria-sort");
    const rises = before ? before === "descending" : !column.isNumber;
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
    order = sortedPlaces(rows.map(column.keyOf), rises ? 1 : -1);
    body.replaceChildren();
    showMore();
  }

  const headings = columns.map((column) => html("th", styleFor(column),
    button(column.heading, (event) => sortBy(column, event.currentTarget.parentNode))));
  showMore();
  return html("div", { class: "scroll" },
    html("table", {}, html("thead", {}, html("tr", {}, headings)), body), more);
}
