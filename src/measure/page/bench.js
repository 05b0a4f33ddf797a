// The page of `bench`.

const { report, tables } = data;
const results = report.results.map((result, place) => ({ ...result, series: data.gpu_ms[place] }));
const GPU_MS = { title: "GPU ms" };

const groups = (list, key) => [...Map.groupBy(list, key).values()];
const setting = (result) => (report.sweep ? `, ${report.sweep} ${result.sweep_value}` : "");
const inMode = ({ mode }, points) => ({ name: mode, colour: MODE_COLOURS[mode], points });

/** For one shot and setting: a line for each run of each mode. */
function frameTimes(rivals) {
  const series = rivals.flatMap((result) => result.series.map((run) => ({ ...inMode(result, byFrame(run)), opacity: 0.7 })));
  const title = `${rivals[0].shot}${setting(rivals[0])}: every frame of every run`;
  return plot(title, { series, x: { title: "frame", isCount: true }, y: GPU_MS }).node;
}

/** For one shot: what each value of the sweep costs, and what it gives. */
function sweepPlots(ofShot) {
  const against = (words, title, figure) => {
    const point = (result) => ({ x: figure(result), y: result.gpu_ms.p50, label: result.sweep_value });
    const series = groups(ofShot, (result) => result.mode).map((ofMode) => inMode(ofMode[0], ofMode.map(point)));
    return plot(`${ofShot[0].shot}: median GPU time against ${words}`, { series, x: { title }, y: GPU_MS }).node;
  };
  const amounts = {
    blocks: ["window count", "windows in the scene", (result) => result.windows],
    size: ["resolution", "megapixels", (result) => (result.size[0] * result.size[1]) / 1e6],
  };
  const amount = amounts[report.sweep] ?? [report.sweep, report.sweep, (result) => Number(result.sweep_value)];
  return [
    against(`error, by ${report.sweep}`, "window FLIP against traced", (result) => result.flip_windows),
    against(...amount),
  ];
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
};
const softwareNotice = html("p", { class: "notice" },
  "This is a software driver. Its “GPU” times are those of a CPU, and say little about any GPU.");
const timesNote = note(
  "Percentiles are over the frames of all runs. A difference within the range of the runs' medians is noise. " +
  "Interiors are classification and the tiers. Click a heading to sort.");
const byShot = groups(results, (result) => result.shot);
show(
  header("bench", report, facts, ["report.json", "frames.csv"]),
  report.software ? softwareNotice : [],
  sortableTable(tables[0], timesNote).node,
  html("div", { class: "grid" }, report.sweep ? byShot.map(sweepPlots) : []),
  html("div", { class: "grid" }, byShot.map((ofShot) => groups(ofShot, setting).map(frameTimes))),
  passBars(),
  tables.slice(1).map((table) => sortableTable(table).node),
);
