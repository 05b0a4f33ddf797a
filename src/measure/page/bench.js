// The page of `bench`.

/** @type {BenchPage} */
const { report, tables, failures, frame_ms: frameSeries } = data;
const results = report.results.map((result, place) => ({ ...result, series: frameSeries[place] }));
const FRAME_MS = { title: "frame, ms" };

const setting = (/** @type {BenchResult} */ result) => (result.sweep_value === null ? "" : `, ${report.sweep} ${result.sweep_value}`);
/** @type {(result: BenchResult, points: Point[]) => Series} */
const inMode = ({ mode }, points) => ({ name: mode, colour: MODE_COLOURS[mode], points });
/** @type {(result: BenchResult) => [number, number]} */
const spread = ({ run_frame_ms: runs }) => [Math.min(...runs), Math.max(...runs)];

/**
 * For one shot and setting: a line for each run of each mode, and which modes cannot be told apart.
 * @param {typeof results} rivals
 */
function frameTimes(rivals) {
  const series = rivals.flatMap((result) => result.series.map((run) => ({ ...inMode(result, byFrame(run)), opacity: 0.7 })));
  const title = `${rivals[0].shot}${setting(rivals[0])}: every frame of every run`;
  const pairs = rivals.flatMap(({ mode, overlaps }) => overlaps.filter((other) => mode < other).map((other) => `${mode} and ${other}`));
  const verdict = pairs.length ? `The runs overlap, so the difference is noise: ${pairs.join("; ")}.` : "No two modes' runs overlap.";
  return fill(plot(title, { series, x: { title: "frame", isCount: true }, y: FRAME_MS }).node, {}, rivals.length > 1 ? [note(verdict)] : []);
}

/**
 * For one shot: what each value of the sweep costs, and what it gives.
 * @param {BenchResult[]} ofShot
 */
function sweepPlots(ofShot) {
  const byMode = groups(ofShot, (result) => result.mode);
  /** @type {(words: string, x: Axis, figure: (result: BenchResult, place: number) => number | null) => Element} */
  const against = (words, x, figure) => {
    const series = byMode.map((ofMode) => inMode(ofMode[0], ofMode.map((result, place) =>
      ({ x: figure(result, place), y: result.frame_ms.p50, spread: spread(result), label: result.sweep_value }))));
    return plot(`${ofShot[0].shot}: the median frame against ${words}`, { series, x, y: FRAME_MS }).node;
  };
  const amount = () => {
    if (report.sweep === "blocks") return against("window count", { title: "windows in the scene" }, (result) => result.windows);
    if (report.sweep === "size") return against("resolution", { title: "megapixels" }, ({ size }) => (size[0] * size[1]) / 1e6);
    const isNumeric = ofShot.every((result) => Number.isFinite(Number(result.sweep_value)));
    return against(report.sweep, { title: report.sweep, isCount: !isNumeric }, (result, place) => (isNumeric ? Number(result.sweep_value) : place));
  };
  const pairs = byMode.flatMap((ofMode) => ofMode.slice(1).flatMap((result, place) => {
    const [[low, high], [earlierLow, earlierHigh]] = [result, ofMode[place]].map(spread);
    return low <= earlierHigh && earlierLow <= high ? [`${result.mode} at ${ofMode[place].sweep_value} and ${result.sweep_value}`] : [];
  }));
  const verdict = note(`Bars span the runs' medians. ${pairs.length ? `The runs overlap for ${pairs.join("; ")}.` : "No neighbours' runs overlap."}`);
  const error = { title: `window FLIP against ${report.flip_against}` };
  return [against(`error, by ${report.sweep}`, error, (result) => result.flip_windows), fill(amount(), {}, [verdict])];
}

/** For the suite: a faint dot for each shot or path in each mode, and a bar through their median. */
function costAgainstError() {
  const flipped = results.filter((result) => result.flip_windows !== null);
  const controls = new Map(flipped.filter(({ mode }) => mode === "none").map((result) => [result.shot, result.frame_ms.p50]));
  const overNone = (/** @type {BenchResult} */ result, /** @type {number} */ ms) => ms / controls.get(result.shot);
  const median = (/** @type {number[]} */ figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];
  const measured = flipped.filter(({ mode, shot }) => mode !== "none" && controls.has(shot));
  const series = groups(measured, (result) => result.mode).flatMap((ofMode) => {
    const points = ofMode.map((result) => ({ x: result.flip_windows, y: overNone(result, result.frame_ms.p50), tip: result.shot }));
    const [low, high] = [0, 1].map((end) => median(ofMode.map((result) => overNone(result, spread(result)[end]))));
    const middle = { x: median(points.map(({ x }) => x)), y: median(points.map(({ y }) => y)), label: ofMode[0].mode };
    return [{ ...inMode(ofMode[0], points), isScatter: true, opacity: 0.35 }, inMode(ofMode[0], [{ ...middle, spread: [low, high] }])];
  });
  const axes = { x: { title: `window FLIP against ${report.flip_against}` }, y: { title: "frame over that of none", isLogarithmic: true } };
  const words = note("Each faint dot is a shot or path. The named ones are their medians, with a bar for the spread of the runs.");
  return fill(plot(`Cost against error on ${report.device}, at ${report.size.join("x")}`, { series, ...axes }).node, {}, [words]);
}

/** A bar for each result, made of its passes. Tiers keep their colours; the other passes are muted. */
function passBars() {
  const names = tables[1].columns.filter((column) => column.figures).map((column) => column.heading);
  const colourOf = (name) => MODE_COLOURS[name] ?? `hsl(${190 + 137.5 * names.indexOf(name)} 24% ${names.indexOf(name) % 2 ? 42 : 62}%)`;
  const total = (result) => Object.values(result.passes).reduce((sum, pass) => sum + pass.p50, 0);
  const longest = Math.max(...results.map(total));
  const part = ([name, { p50 }]) =>
    html("i", { title: `${name}: ${p50.toFixed(3)} ms`, style: `width: ${(100 * p50) / longest}%; background: ${colourOf(name)}` });
  const bar = (result) => [
    html("span", {}, `${result.shot}, ${result.mode}${setting(result)}`),
    html("div", { class: "stack" }, Object.entries(result.passes).map(part)),
    html("span", { class: "figure" }, `${total(result).toFixed(3)} ms`),
  ];
  return section("Where the time goes: the passes' medians, in the order of the frame",
    html("div", { class: "stacks" }, results.map(bar)),
    legend(names.map((name) => ({ name, colour: colourOf(name) }))));
}

const facts = {
  Size: report.sweep === "size" ? "swept" : report.size.join("x"),
  Runs: `${report.runs} of ${results[0].frames} frames, each after ${report.warmup} untimed`,
  ...(report.against === null ? {} : { Against: report.against }),
};
const timesNote = note(
  "A frame is timed by the wall clock, and the other figures are medians. The 95th percentile needs 20 frames over all runs, " +
  "and the 99th 100. Interiors are all the GPU's work that exists because of rooms. Click a heading to sort.");
const byShot = groups(results, (result) => result.shot);
const plotted = report.suite ? byShot.map((ofShot) => ofShot.filter((result) => result.sweep_value === null)) : byShot;
show(
  header("bench", report, facts, ["report.json", "frames.csv", "trace.json", ...(report.suite ? ["suite.md"] : [])]),
  report.software ? notice("This is a software driver. Its “GPU” times are those of a CPU, and say little about any GPU.") : [],
  failures.map((failure) => notice(failure, "failure")),
  report.suite ? costAgainstError() : [],
  tables.slice(3).map((table) => sortableTable(table).node),
  sortableTable(tables[0], timesNote).node,
  html("div", { class: "grid" }, report.sweep && !report.suite ? byShot.map(sweepPlots) : []),
  html("div", { class: "grid" }, plotted.map((ofShot) => groups(ofShot, setting).map(frameTimes))),
  passBars(),
  tables.slice(1, 3).map((table) => sortableTable(table).node),
);
