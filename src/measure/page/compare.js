// The page of `compare`.

const PLAY_MS = 1000 / 30;

const { report, tables, failures } = data;
const { results } = report;
const isPath = results[0].kind === "path";
const viewer = pictureViewer(report.size, data.heat_colours);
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
  "Luminance is over window pixels, as a share of the other side's. T/P/F is traced, parallax and flat." +
  (isPath ? " These are means over the frames." : "")));

function refresh() {
  const frame = frameSlider.valueAsNumber;
  const score = isPath ? chosen.frames[frame] : chosen;
  overview.rows.forEach((row, place) => row.classList.toggle("chosen", results[place] === chosen));
  caption.textContent = `${chosen.shot}: ${chosen.mode} against ${chosen.against}, ` +
    `window FLIP ${figureText(score.flip_windows)}`;
  frameLabel.value = `${frame} of 0 to ${lastFrame}`;
  plots.forEach((one) => one.mark(frame));
  return viewer.load(score.files, chosen.mode, chosen.against);
}

function goTo(frame) {
  frameSlider.value = Math.round(frame);
  return refresh();
}

/** The round of playing that is under way, if any. */
let playing = null;

async function togglePlay() {
  const round = (playing = playing ? null : Symbol());
  playButton.setAttribute("aria-pressed", round !== null);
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
  failures.map((failure) => html("p", { class: "notice failure" }, failure)),
  section(caption, isPath ? timeline : [], viewer.nodes),
  overview.node,
  html("div", { class: "grid" }, plots.map((one) => one.node), tables.slice(1).map((table) => sortableTable(table).node)),
);
refresh();
