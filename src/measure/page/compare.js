// The page of `compare`.

const PLAY_MS = 1000 / 30;

/** @type {ComparePage} */
const { report, tables, failures, heat_colours: heatColours } = data;
const { results } = report;
const isPath = results[0].kind === "path";
const viewer = pictureViewer(report.size, heatColours);
const figureText = (figure) => figure?.toFixed(4) ?? "none";
const caption = html("span");
let chosen = results[0];

const lastFrame = isPath ? chosen.frames.length - 1 : 0;
const startFrame = chosen.worst_frame?.frame ?? 0;
const frameSlider = html("input", { type: "range", max: lastFrame, value: startFrame, oninput: refresh });
const frameLabel = html("output");
const playButton = html("button", { "aria-pressed": false, onclick: togglePlay }, "Play");
const plots = isPath ? pathPlots() : [];
const overview = sortableTable(tables[0], note(
  "Click a row to see it, or a heading to sort. FLIP is 0 for equal pictures and 1 at worst. " +
  `Luminance is that of the ${report.luminance_of === "display" ? "tone-mapped " : ""}window pixels, as a share of the other side's. ` +
  "T/P/F is traced, parallax and flat." +
  (isPath ? " These are means over the frames." : "")));

function refresh() {
  const frame = frameSlider.valueAsNumber;
  const score = isPath ? chosen.frames[frame] : chosen;
  for (const [place, row] of overview.rows.entries()) row.classList.toggle("chosen", results[place] === chosen);
  const [own, other] = [chosen.mode, chosen.against].map((name, side) => name + (report.labels[side] && ` (${report.labels[side]})`));
  const noise = score.noise_windows === null ? "" : `, where the reference's noise alone gives ${figureText(score.noise_windows)}`;
  caption.textContent = `${chosen.shot}: ${own} against ${other}, window FLIP ${figureText(score.flip_windows)}${noise}`;
  frameLabel.value = `${frame} of 0 to ${lastFrame}`;
  for (const one of plots) one.mark(frame);
  return viewer.load(score.files, own, other);
}

function goTo(frame) {
  frameSlider.value = String(Math.round(frame));
  return refresh();
}

/** The round of playing that is under way, if any. */
let playing = null;

async function togglePlay() {
  const round = playing ? null : Symbol();
  playing = round;
  playButton.setAttribute("aria-pressed", String(round !== null));
  while (round && playing === round) {
    const pause = new Promise((resume) => setTimeout(resume, PLAY_MS));
    await Promise.all([goTo((frameSlider.valueAsNumber + 1) % (lastFrame + 1)), pause]);
  }
}

function pathPlots() {
  const along = (title, y, series) => plot(title, { series, x: { title: "frame", isCount: true }, y, onPick: goTo });
  const line = (name, frames, figure) => ({ name, colour: MODE_COLOURS[name], points: byFrame(frames.map(figure)) });
  const eachMode = (figure) => results.map((result) => line(result.mode, result.frames, figure));
  const step = ({ flip_windows: now }, frame, frames) => {
    const before = frames[frame - 1]?.flip_windows ?? null;
    return now === null || before === null ? null : now - before;
  };
  const mixed = results.find((result) => result.mode === "hybrid") ?? results[0];
  const tierLine = (tier) => line(tier, mixed.frames, (frame) => (frame.window_share ? 100 * frame.tier_share[tier] : null));
  return [
    along("Window FLIP", { title: "FLIP" }, eachMode((frame) => frame.flip_windows)),
    along("Change from the frame before: a spike is a pop", { title: "FLIP" }, eachMode(step)),
    along(`Window luminance over that of ${mixed.against}`, { title: "ratio", including: [0.95, 1.05] },
      eachMode((frame) => frame.luminance_ratio)),
    along(`Tiers in ${mixed.mode}`, { title: "% of window pixels", including: [0, 100] },
      Object.keys(mixed.tier_share).map(tierLine)),
  ];
}

/** Pooled over all shots. A mode that uses several tiers has a line for each. */
function sizePlot() {
  // A bin with fewer pixels is mostly the edges of a pane.
  const LEAST_PIXELS = 16;
  const bins = results.flatMap(({ mode, by_size: sizes }) => sizes.map((bin) => ({ ...bin, mode })));
  const sum = (/** @type {number[]} */ figures) => figures.reduce((a, b) => a + b);
  const series = groups(bins, (bin) => `${bin.mode} ${bin.tier}`).map((own) => {
    const { mode, tier } = own[0];
    const points = groups(own, (bin) => bin.pixels_per_metre).flatMap((same) => {
      const pixels = sum(same.map((bin) => bin.pixels));
      return pixels < LEAST_PIXELS ? [] : [{ x: same[0].pixels_per_metre, y: sum(same.map((bin) => bin.flip * bin.pixels)) / pixels }];
    });
    const isMixed = bins.some((bin) => bin.mode === mode && bin.tier !== tier);
    const shade = { traced: "", parallax: "b0", flat: "70" }[tier];
    return { name: isMixed ? `${mode}, ${tier} tier` : mode, colour: MODE_COLOURS[mode] + (isMixed ? shade : ""), points: points.sort((a, b) => a.x - b.x) };
  }).filter((one) => one.points.length);
  if (!series.length) return [];
  const axes = { x: { title: "pixels per metre", isLogarithmic: true }, y: { title: "window FLIP" } };
  const words = note("Compare traced, parallax and flat, and put each hand-over where the cheaper tier's error becomes too much.");
  return fill(plot("Error against a room's size on screen", { series, ...axes }).node, {}, [words]);
}

overview.rows.forEach((row, place) => {
  const choose = () => { chosen = results[place]; refresh(); };
  fill(row, { tabindex: 0, onclick: choose, onkeydown: (event) => event.key === "Enter" && choose() }, []);
});

const hasReference = results.some((result) => [result.mode, result.against].includes("reference"));
const facts = {
  Size: report.size.join("x"),
  Samples: report.samples + (hasReference ? `, reference ${report.reference_samples}` : ""),
  FLIP: `${report.pixels_per_degree} pixels per degree`,
};
const timeline = html("div", { class: "controls" },
  playButton, html("label", { class: "group wide" }, "Frame", frameSlider, frameLabel));
show(
  header("compare", report, facts, ["report.json"]),
  failures.map((failure) => notice(failure, "failure")),
  section(caption, isPath ? timeline : [], viewer.nodes),
  overview.node,
  html("div", { class: "grid" }, sizePlot(), plots.map((one) => one.node), tables.slice(1).map((table) => sortableTable(table).node)),
);
refresh();
