// The parts that both pages have. Strings become text nodes, never markup.

const MODE_COLOURS = {
  hybrid: "#ffc15e", traced: "#ff7a7a", parallax: "#62d29a", flat: "#6cb2ff",
  classic: "#c79bff", single: "#5fd4dc", dual: "#f591cf", reference: "#e4e6eb",
  raster: "#8f9dff", none: "#9aa1af",
};

/**
 * Attributes whose names start with "on" are listeners.
 * @template {Element} T
 * @param {T} node @param {Record<string, any>} attributes @param {any[]} children
 * @returns {T}
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity));
  return node;
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: object, ...children: unknown[]) => HTMLElementTagNameMap[Tag]} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const section = (title, ...children) => html("section", {}, html("h2", {}, title), children);
const note = (text) => html("p", { class: "note" }, text);
const notice = (text, kind = "") => html("p", { class: `notice ${kind}` }, text);
/** @type {<T>(list: T[], key: (item: T) => unknown) => T[][]} */
const groups = (list, key) => [...Map.groupBy(list, key).values()];
const show = (...children) => fill(document.body, {}, children);

function header(command, report, moreFacts, files) {
  document.title = `Lamplight ${command}: ${report.scene}`;
  const facts = {
    Device: report.device,
    Driver: report.driver + (report.software ? " (software)" : ""),
    "Back end": report.backend,
    ...(Number(report.options.upscale) > 1 ? { "Sequences upscaled by": report.options.upscale } : {}),
    ...moreFacts,
    Version: report.version,
    Data: files.map((file) => [html("a", { href: file }, file), " "]),
  };
  const fact = ([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return html("header", {},
    html("h1", {}, html("span", {}, `Lamplight ${command} `), report.scene),
    html("dl", { class: "facts" }, Object.entries(facts).map(fact)),
    html("code", {}, report.command));
}

function legend(entries) {
  const entry = ({ name, colour }) => html("span", {}, html("i", { style: `background: ${colour}` }), name);
  return html("div", { class: "legend" }, entries.map(entry));
}

/** A table that sorts by the column whose heading is clicked. `rows` keeps the first order. */
function sortableTable({ title, columns }, ...after) {
  const alignment = (column) => ({ class: column.figures ? "figure" : "words" });
  const rows = columns[0].cells.map((_, row) =>
    html("tr", {}, columns.map((column) => html("td", alignment(column), column.cells[row]))));
  const body = html("tbody", {}, rows);

  function sortBy(column, heading) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const { figures, cells } = column;
    // Missing figures go last, whichever way the rest run.
    const order = figures
      ? (a, b) => Number(figures[a] === null) - Number(figures[b] === null) || sign * (figures[a] - figures[b])
      : (a, b) => sign * cells[a].localeCompare(cells[b], "en", { numeric: true });
    body.append(...[...rows.keys()].sort(order).map((row) => rows[row]));
  }

  const headings = columns.map((column, place) => html("th", alignment(column),
    html("button", { onclick: () => sortBy(column, headings[place]) }, column.heading)));
  const table = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  return { node: section(title, html("div", { class: "scroll" }, table), after), rows };
}
