// Line and scatter plots, as SVG.

const PLOT = { height: 250, left: 62, right: 24, top: 16, bottom: 40 };

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Round ticks over `values` and `including`, and the maps between values and pixels. */
function axis(values, { including = [0], isCount = false, isLogarithmic = false }, from, to) {
  if (isLogarithmic) return octaves(values, from, to);
  const all = values.concat(including);
  const low = all.reduce((a, b) => Math.min(a, b));
  const span = all.reduce((a, b) => Math.max(a, b)) - low || 1;
  const least = Math.max(span / 5, isCount ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
  const first = Math.floor(low / step + 1e-9) * step;
  const last = isCount ? low + span : Math.ceil((low + span) / step - 1e-9) * step;
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  return {
    ticks: Array.from({ length: count }, (_, tick) => (first + tick * step).toFixed(decimals)),
    pixel: (value) => from + ((value - first) / (last - first)) * (to - from),
    value: (pixel) => first + ((pixel - from) / (to - from)) * (last - first),
  };
}

/**
 * As `axis`, with a tick at each power of two.
 * @param {number[]} values @param {number} from @param {number} to
 */
function octaves(values, from, to) {
  const first = Math.floor(Math.log2(Math.min(...values)));
  const count = Math.max(Math.ceil(Math.log2(Math.max(...values))) - first, 1);
  return {
    ticks: Array.from({ length: count + 1 }, (_, tick) => String(2 ** (first + tick))),
    pixel: (/** @type {number} */ value) => from + ((Math.log2(value) - first) / count) * (to - from),
    value: (/** @type {number} */ pixel) => 2 ** (first + ((pixel - from) / (to - from)) * count),
  };
}

const isKnown = (point) => point.x !== null && point.y !== null;
const byFrame = (values) => values.map((y, x) => ({ x, y }));

/**
 * A gap in the points is a gap in the line. Labelled points, and those with no neighbour, are dots.
 * A point's `spread` is a bar through it.
 */
function curve({ name, colour, points, opacity = 1, isScatter = false }, across, up) {
  const joins = (place) => !isScatter && points[place] && isKnown(points[place]);
  const [steps, dots] = [[], []];
  points.forEach((point, place) => {
    if (!isKnown(point)) return;
    const [cx, cy] = [across.pixel(point.x), up.pixel(point.y)];
    steps.push(`${joins(place - 1) ? "L" : "M"}${cx.toFixed(1)} ${cy.toFixed(1)}`);
    if (point.spread) dots.push(svg("path", { d: `M${cx} ${up.pixel(point.spread[0])}V${up.pixel(point.spread[1])}`, stroke: colour }));
    if (point.label || !(joins(place - 1) || joins(place + 1))) {
      const tip = `${name} ${point.label ?? point.tip ?? ""}: ${point.x.toPrecision(3)}, ${point.y.toPrecision(3)}`;
      dots.push(svg("circle", { cx, cy, r: 3.5, fill: colour }, svg("title", {}, tip)));
    }
  });
  return svg("g", { opacity }, svg("path", { d: steps.join(""), stroke: colour }), dots);
}

/** The points' labels, without those that would cover an earlier one. */
function pointLabels(series, across, up) {
  const placed = [];
  for (const { colour, points } of series) {
    for (const { x, y, label } of points.filter((point) => point.label && isKnown(point))) {
      // It stands beside the point, clear of any bar through that.
      const reach = 3.5 * label.length + 2;
      const spot = { x: across.pixel(x) + reach + 1, y: up.pixel(y) - 6, reach, label, colour };
      const covers = (other) => Math.abs(other.x - spot.x) < other.reach + spot.reach && Math.abs(other.y - spot.y) < 12;
      if (!placed.some(covers)) placed.push(spot);
    }
  }
  return placed.map(({ x, y, label, colour }) =>
    svg("text", { x, y, "text-anchor": "middle", style: `fill: ${colour}` }, label));
}

function axes(across, up, { x, y }, width) {
  const { height, left, right, top, bottom } = PLOT;
  const text = (attributes, words) => svg("text", { "text-anchor": "middle", ...attributes }, words);
  return [
    up.ticks.map((tick) => [
      svg("line", { class: "rule", x1: left, x2: width - right, y1: up.pixel(tick), y2: up.pixel(tick) }),
      text({ x: left - 8, y: up.pixel(tick) + 4, "text-anchor": "end" }, tick),
    ]),
    across.ticks.map((tick) => text({ x: across.pixel(tick), y: height - bottom + 16 }, tick)),
    text({ x: (left + width - right) / 2, y: height - 6 }, x.title),
    text({ transform: `translate(11 ${(top + height - bottom) / 2}) rotate(-90)` }, y.title),
  ];
}

/**
 * `onPick` hears the x of a click, and `mark` draws a cursor at one.
 * @param {string} title
 * @param {{ series: Series[], x: Axis, y: Axis, onPick?: (x: number) => void }} contents
 */
function plot(title, { series, x, y, onPick }) {
  const known = series.flatMap((one) => one.points.filter(isKnown));
  const picture = svg("svg", { height: PLOT.height, role: "img", "aria-label": title });
  const cursor = svg("line", { class: "cursor", y1: PLOT.top, y2: PLOT.height - PLOT.bottom });
  let across, marked;

  function mark(value) {
    marked = value;
    if (across) fill(cursor, { x1: across.pixel(value), x2: across.pixel(value) }, []);
  }

  function draw(width) {
    across = axis(known.map((point) => point.x), x, PLOT.left, width - PLOT.right);
    const up = axis(known.flatMap((point) => point.spread ?? point.y), y, PLOT.height - PLOT.bottom, PLOT.top);
    const curves = series.map((one) => curve(one, across, up));
    picture.replaceChildren(svg("g", {}, axes(across, up, { x, y }, width), curves, pointLabels(series, across, up)));
    if (marked === undefined) return;
    picture.append(cursor);
    mark(marked);
  }

  const frame = html("div", {}, picture);
  new ResizeObserver(() => draw(frame.clientWidth)).observe(frame);
  if (onPick) frame.onclick = (event) => onPick(across.value(event.clientX - frame.getBoundingClientRect().left));
  const named = [...new Map(series.map((one) => [one.name, one])).values()];
  return { node: section(title, frame, legend(named)), mark };
}
