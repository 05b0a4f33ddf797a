// Two pictures and their heat map, in one frame that wipes, flickers, zooms and pans.

const FLICKER_MS = 500;
const MOST_ZOOM = 64;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function heatScale(colours) {
  const stops = colours.map((colour) => `rgb(${colour})`);
  return html("div", { class: "scale" },
    html("div", { class: "ramp", style: `background: linear-gradient(to right, ${stops})` }),
    html("div", { class: "marks" }, ["0", "0.25", "0.5", "0.75", "1"].map((mark) => html("span", {}, mark))),
    html("div", {}, "FLIP, on the same scale in every heat map"));
}

/** Lets the wheel zoom `stage` and a drag pan it. Returns a function that zooms about its middle. */
function makeZoomable(stage, pictureWidth, onZoom) {
  // The picture's top left corner, in widths and heights of the stage.
  let [zoom, x, y] = [1, 0, 0];

  function place(newX, newY) {
    [x, y] = [clamp(newX, 1 - zoom, 0), clamp(newY, 1 - zoom, 0)];
    stage.style.setProperty("--view", `translate(${100 * x}%, ${100 * y}%) scale(${zoom})`);
    stage.style.setProperty("--rendering", stage.clientWidth * zoom >= pictureWidth ? "pixelated" : "auto");
  }

  function zoomBy(factor, atX = 0.5, atY = 0.5) {
    const before = zoom;
    zoom = clamp(zoom * factor, 1, MOST_ZOOM);
    place(atX - ((atX - x) * zoom) / before, atY - ((atY - y) * zoom) / before);
    onZoom((stage.clientWidth * zoom) / pictureWidth);
  }

  stage.addEventListener("wheel", (event) => {
    if (zoom === 1 && event.deltaY > 0) return;
    event.preventDefault();
    const box = stage.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    zoomBy(2 ** (-Math.sign(event.deltaY) / 3), ...at);
  }, { passive: false });
  onDrag(stage, (event) => place(x + event.movementX / stage.clientWidth, y + event.movementY / stage.clientHeight));
  new ResizeObserver(() => zoomBy(1)).observe(stage);
  return zoomBy;
}

function onDrag(node, move) {
  node.onpointerdown = (event) => {
    event.stopPropagation();
    node.setPointerCapture(event.pointerId);
  };
  node.onpointermove = (event) => node.hasPointerCapture(event.pointerId) && move(event);
}

/** `load` takes a result's `files` and the names of its two sides. */
function pictureViewer([width, height], heatColours) {
  const layer = (name) => html("div", { class: `layer ${name}` }, html("img", { alt: name.replace("_", " ") }));
  const layers = Object.fromEntries(["against", "picture", "heat_map", "mask"].map((name) => [name, layer(name)]));
  const [leftTag, rightTag] = ["left", "right"].map((side) => html("div", { class: `tag ${side}` }));
  const divider = html("div", { class: "divider" });
  const shape = `aspect-ratio: ${width} / ${height}; max-width: calc(72vh * ${width / height})`;
  const stage = html("div", { class: "stage", style: shape }, Object.values(layers), divider, leftTag, rightTag);
  const wipe = html("input", { type: "range", step: 0.1, value: 50, oninput: refresh });
  const windowsOnly = html("input", { type: "checkbox", onchange: refresh });
  const scale = heatScale(heatColours);
  const ways = ["Wipe", "Flicker", "Heat map"];
  let [way, showsPicture] = [ways[0], true];
  const wayButtons = ways.map((name) => html("button", { onclick: () => { way = name; refresh(); } }, name));

  function refresh() {
    const hidesPicture = way === "Flicker" && !showsPicture;
    for (const [place, button] of wayButtons.entries()) button.setAttribute("aria-pressed", String(ways[place] === way));
    layers.picture.style.clipPath = way === "Wipe" ? `inset(0 ${100 - wipe.valueAsNumber}% 0 0)` : "";
    divider.style.left = `${wipe.value}%`;
    layers.picture.hidden = leftTag.hidden = hidesPicture;
    rightTag.hidden = way === "Flicker" && showsPicture;
    layers.heat_map.hidden = way !== "Heat map";
    layers.mask.hidden = !windowsOnly.checked;
    divider.hidden = wipe.disabled = way !== "Wipe";
  }

  function load(files, pictureName, againstName) {
    for (const [name, node] of Object.entries(layers)) node.querySelector("img").src = files[name];
    [leftTag.textContent, rightTag.textContent] = [pictureName, againstName];
    return Promise.allSettled(Object.values(layers).map((node) => node.querySelector("img").decode()));
  }

  onDrag(divider, (event) => {
    wipe.valueAsNumber = (100 * (event.clientX - stage.getBoundingClientRect().left)) / stage.clientWidth;
    refresh();
  });
  setInterval(() => { showsPicture = !showsPicture; refresh(); }, FLICKER_MS);
  const zoomLabel = html("output");
  const zoomBy = makeZoomable(stage, width, (factor) => { zoomLabel.value = `${Math.round(100 * factor)}%`; });
  const zoomButton = (text, label, factor) => html("button", { "aria-label": label, onclick: () => zoomBy(factor) }, text);
  const controls = html("div", { class: "controls" },
    html("div", { class: "group" }, wayButtons),
    html("label", { class: "group wide" }, "Wipe", wipe),
    html("label", { class: "group" }, windowsOnly, "Windows only"),
    html("div", { class: "group" },
      zoomLabel, zoomButton("−", "Zoom out", 0.5), zoomButton("+", "Zoom in", 2), zoomButton("Fit", "Fit", 0)));
  refresh();
  return { nodes: [controls, stage, scale], load };
}
