// The section of maps, and its controls.
"use strict";

const CUTS = 20;
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};

function mapCaption(finding, exhibit, plane) {
  const stations =
    exhibit.stations &&
    (finding.task === "interpolation"
      ? "Discs are the hidden stations, whose readings the model was not given. Squares are the stations that it was " +
        "given. Over the prediction, both show what they measured."
      : `The maps were made from readings at least ${report.result.lead} old. Over the prediction, ` +
        "discs show what the stations then measured.");
  const gaps = !exhibit.stations && plane && valuesOf(exhibit)("truth").some((values) => values.includes(NaN));
  return note(
    stations,
    exhibit.caption,
    report.sketches[(exhibit.stations ?? exhibit.field).sketch].remark,
    plane && "Truth and prediction share one scale; a pointed end stands for values beyond it.",
    exhibit.field.layers.spread ? "The spread is the standard deviation that the model gives its own error." : "",
    gaps && "Hatched grey is missing.",
    plane && plane.aspect !== plane.trueAspect && "The axes are not to one scale.",
  );
}

// Zooming and panning by buttons, keys and dragging, and the values under the pointer.
function navigable(picture, state, panelsNow) {
  const readout = html("div", {class: "readout", "aria-live": "polite"});
  const look = (shift, factor) => {
    const zoom = Math.min(4096, Math.max(1, state.view.zoom * factor));
    const within = (share) => Math.min(1 - 0.5 / zoom, Math.max(0.5 / zoom, share));
    state.view = {zoom, centre: state.view.centre.map((share, axis) => within(share + shift[axis] / zoom))};
    panelsNow().lay();
  };
  const zoomButton = (text, label, factor) =>
    html("button", {"aria-label": label, onclick: () => look([0, 0], factor)}, text);
  const stage = html(
    "div",
    {
      tabindex: 0,
      role: "group",
      "aria-label": "Maps. Plus and minus zoom, and the arrow keys move.",
      onkeydown: (event) => {
        const factor = {"+": 2, "=": 2, "-": 0.5}[event.key];
        const shift = state.view.zoom > 1 && ARROWS[event.key];
        if ((!factor && !shift) || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        look(shift ? shift.map((way) => way / 5) : [0, 0], factor ?? 1);
        readout.textContent = panelsNow().describe(panelsNow().box.width / 2, panelsNow().box.height / 2);
      },
      onpointermove: ({target, buttons, movementX, movementY, offsetX, offsetY}) => {
        if (target.tagName !== "CANVAS") return;
        const {box} = panelsNow();
        if (buttons === 1 && state.view.zoom > 1) look([-movementX / box.width, movementY / box.height], 1);
        readout.textContent = panelsNow().describe(offsetX, offsetY);
      },
      onpointerleave: () => readout.replaceChildren(),
    },
    picture,
  );
  return {
    stage,
    readout,
    buttons: html(
      "span",
      {},
      zoomButton("+", "Zoom in", 2),
      zoomButton("−", "Zoom out", 0.5),
      zoomButton("All", "Show the whole domain", 0),
    ),
  };
}

// `kept` holds the reader's choices, which carry over to the next exhibit.
function exhibitView(finding, exhibit, kept) {
  const sketch = report.sketches[exhibit.field.sketch];
  const last = exhibit.times.length - 1;
  let plane = sketch.axes.length > 1 && new Plane(sketch);
  // Forecasts are best watched four abreast. Stations and shapes need more room.
  const large = kept.large ?? (report.job !== "dynamics" && plane.aspect < SQUARISH);
  const state = {time: Math.round(kept.when * last), view: plane && plane.firstView(), cut: 1, large};
  const colour = () =>
    (state.scales = colourScales(valuesOf(exhibit, kept.fixed ? undefined : state.time), finding.circular));
  colour();

  let panels;
  const picture = plane
    ? fitted((width) => (panels = new Panels(finding, exhibit, plane, state, width)).node)
    : html("div");
  const show = () => (plane ? panels.paint() : fill(picture, lineCharts(finding, exhibit, state.time, kept.fixed)));
  if (!plane) show();
  const {stage, readout, buttons} = plane ? navigable(picture, state, () => panels) : {stage: picture};

  const timing =
    last > 0 &&
    slider("Time", exhibit.times, state.time, (time) => {
      [state.time, kept.when] = [time, time / last];
      if (!kept.fixed) colour();
      show();
    });
  const scaling =
    last > 0 &&
    checkbox("One scale for all times", kept.fixed, (fixed) => {
      kept.fixed = fixed;
      colour();
      show();
    });
  const sizing =
    plane.aspect <= LONG &&
    checkbox(
      "Larger",
      large,
      (larger) => {
        state.large = kept.large = larger;
        picture.redraw();
      },
      "wide-only",
    );
  const turning = plane.solid && [
    picker(
      "Look along",
      [0, 1, 2].map((depth) => new Plane(sketch, depth).solid.name),
      2,
      (depth) => {
        plane = new Plane(sketch, depth);
        state.view = plane.firstView();
        picture.redraw();
      },
    ),
    slider(
      "Cut",
      indices(CUTS).map((cut) => (cut ? `the nearest ${percent(cut / CUTS)} cut away` : "nothing cut away")),
      0,
      (cut) => {
        state.cut = 1 - cut / CUTS;
        panels.lay();
      },
    ),
  ];
  const options = html("div", {class: "controls faint"}, buttons, sizing, scaling, turning);
  return {controls: timing || exhibit.times[0], body: [options, stage, readout, mapCaption(finding, exhibit, plane)]};
}

const mapChoices = {when: 0.5, fixed: report.job !== "stations"};

function mapsSection(finding) {
  const {exhibits, items} = finding;
  if (exhibits.length === 0) return [];
  const [controls, body] = [html("div", {style: "display: contents"}), html("div")];
  const choose = (index) => {
    const view = exhibitView(finding, exhibits[index], mapChoices);
    fill(controls, view.controls);
    fill(body, view.body);
  };
  const first = exhibits.findIndex(({typical}) => typical);
  choose(first);
  const several = !exhibits[0].stations;
  return [
    html("h2", {}, "Truth and prediction"),
    html(
      "div",
      {class: "controls"},
      several &&
        picker(
          capital(items.kind),
          exhibits.map(({title}) => title),
          first,
          choose,
        ),
      controls,
    ),
    body,
    several &&
      exhibits.length < items.count &&
      note(`The page holds ${exhibits.length} of the ${counted(items.count, items.kind)}, spread from worst to best.`),
  ];
}
