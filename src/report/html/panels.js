// The pictures of one exhibit at one time: four maps, or two charts for a field along a line.
"use strict";

const LAYERS = {truth: "Truth", prediction: "Prediction", error: "Error", spread: "Spread"};
const QUANTITIES = {error: "prediction − truth", spread: "expected error"};
const [SQUARISH, LONG] = [1.25, 3.3]; // of a map's width over its height
const PANEL_GAP = 12; // as in page.css

function axisOf({name, role, units}, [least, most] = []) {
  const degrees = (value, [plus, minus]) =>
    `${Number(Math.abs(value).toFixed(5))}°${value % 180 === 0 ? "" : value > 0 ? plus : minus}`;
  const ends = least === undefined ? {} : {least, most};
  if (role === "lat") return {...ends, label: "latitude", degrees: true, format: (value) => degrees(value, "NS")};
  if (role !== "lon") return {...ends, label: withUnits(name, units)};
  return {
    ...ends,
    label: "longitude",
    degrees: true,
    format: (value) => degrees(value - 360 * Math.round(value / 360), "EW"),
  };
}

const framesOf = (exhibit, layers) =>
  [exhibit.field, exhibit.stations].flatMap((sheet) => layers.map((layer) => sheet?.layers[layer])).filter(Boolean);
// The values in some layers at one time, or at all.
const valuesOf =
  (exhibit, time) =>
  (...layers) =>
    framesOf(exhibit, layers)
      .flatMap((frames) => (time === undefined ? frames : [frames[time]]))
      .map(unpack);

function lineCharts(finding, exhibit, time, fixed) {
  const [axis] = report.sketches[exhibit.field.sketch].axes;
  const positions = unpack(axis.values);
  const order = indices(positions.length).sort((a, b) => positions[a] - positions[b]);
  const along = (values) => order.map((point) => values[point]);
  const [truth, prediction, error, spread] = Object.keys(LAYERS).map(
    (layer) => valuesOf(exhibit, time)(layer).map(along)[0],
  );
  const [xs, x] = [along(positions), axisOf(axis)];
  const band = (centre) =>
    spread && {
      name: "± spread",
      xs,
      colour: "var(--model)",
      ys: spread.map((width, n) => centre(n) + width),
      lows: spread.map((width, n) => centre(n) - width),
    };
  const y = (name, ...layers) =>
    spanning({label: withUnits(name, finding.units)}, valuesOf(exhibit, fixed ? undefined : time)(...layers));
  const errors = y(QUANTITIES.error, "error", "spread");
  const reach = Math.max(-errors.least, errors.most);
  return html(
    "div",
    {class: "columns"},
    chart({
      title: finding.variable,
      x,
      y: y(finding.variable, "truth", "prediction"),
      series: [
        {name: "prediction", xs, ys: prediction, colour: "var(--model)", dash: "6 3", width: 2.2},
        {name: "truth", xs, ys: truth, colour: "var(--ink)"},
        band((n) => prediction[n]),
      ],
    }),
    chart({
      title: LAYERS.error,
      x,
      y: {...errors, least: -reach, most: reach},
      series: [{name: "error", xs, ys: error, colour: "var(--line-1)"}, band(() => 0), level("", 0)],
    }),
  );
}

// `state` has the `view`, `time`, `cut`, `large` and colour `scales` that `paint` shows.
class Panels {
  constructor(finding, exhibit, plane, state, width) {
    Object.assign(this, {finding, exhibit, plane, state});
    const {aspect} = plane;
    const usual = width < 560 || aspect > LONG ? 1 : width >= 1000 && aspect < SQUARISH ? 4 : 2;
    this.columns = state.large ? Math.ceil(usual / 2) : usual;
    this.width = Math.floor((width - PANEL_GAP * (this.columns - 1)) / this.columns);
    this.density = Math.min(2, Math.max(1, devicePixelRatio));
    this.panels = Object.keys(LAYERS)
      .filter((layer) => framesOf(exhibit, [layer]).length > 0)
      .map((layer) => {
        const canvas = html("canvas", {
          role: "img",
          "data-layer": layer,
          "aria-label": `${LAYERS[layer]}, ${finding.variable}`,
        });
        return {
          layer,
          canvas,
          title: html("h3", {}, LAYERS[layer]),
          stack: html("div", {class: "stack"}),
          bar: html("div"),
        };
      });
    this.node = html(
      "div",
      {class: "panels", style: `grid-template-columns: repeat(${this.columns}, ${this.width}px)`},
      this.panels.map(({title, stack, bar}) => html("figure", {}, title, stack, bar)),
    );
    this.lay();
  }

  // After a change of view.
  lay() {
    const {plane, state, density} = this;
    const [x, y] = plane.window(state.view).map((ends, axis) => axisOf(plane.axes[axis], ends));
    const tallest = state.large && this.columns === 1 ? 560 : 440;
    const room = (left) => Math.round(Math.min((this.width - left - 8) / plane.aspect, tallest));
    const left = Math.round(marginFor(ticksUp(y, room(50))));
    const box = (this.box = {left, top: 6, width: Math.round(room(left) * plane.aspect), height: room(left)});
    const [width, height] = [Math.round(box.width * density), Math.round(box.height * density)];
    this.cover = plane.cover(state.view, width, height, state.cut);
    this.toPixels = [scaleOf(x, 0, width), scaleOf(y, height, 0)];
    this.node.classList.toggle("zoomed", state.view.zoom > 1);
    for (const {canvas, stack, title} of this.panels) {
      built(
        canvas,
        {width, height, style: `left:${left}px; top:${box.top}px; width:${box.width}px; height:${box.height}px`},
        [],
      );
      title.style.marginLeft = `${left}px`;
      if (!canvas.parentNode) stack.append(canvas, svg("svg"));
      stack.lastChild.replaceWith(frame(box, x, y, this.width, false).picture);
    }
    this.paint();
  }

  paint() {
    const {
      exhibit,
      finding,
      state: {scales, time},
    } = this;
    for (const {layer, canvas, bar} of this.panels) {
      const context = canvas.getContext("2d");
      context.clearRect(0, 0, canvas.width, canvas.height);
      const frames = exhibit.field.layers[layer];
      if (frames) context.putImageData(this.cover.image(unpack(frames[time]), scales[layer]), 0, 0);
      if (exhibit.stations) this.markStations(context, layer);
      const label = withUnits(QUANTITIES[layer] ?? finding.variable, finding.units);
      bar.replaceChildren(colourBar(scales[layer], this.box, this.width, label));
    }
  }

  stationPixels() {
    return report.sketches[this.exhibit.stations.sketch].axes.map(({values}, axis) =>
      unpack(values).map(this.toPixels[axis]),
    );
  }

  // Scored stations are discs, and those that were given are squares. Over the prediction they show their readings.
  markStations(context, layer) {
    const {
      exhibit: {
        stations: {layers},
      },
      state: {time, scales, view},
      density,
    } = this;
    const [xs, ys] = this.stationPixels();
    const radius =
      density *
      Math.min(6.5, Math.max(2, 0.25 * view.zoom * Math.sqrt((this.box.width * this.box.height) / xs.length)));
    const mark = (frames, outline, coloured = true) =>
      frames &&
      unpack(frames[time]).forEach((value, site) => {
        if (!known(value)) return;
        context.beginPath();
        outline(xs[site], ys[site]);
        for (const [colour, width] of radius > 3 * density
          ? [
              ["#fff", 3],
              ["#111", 1.5],
            ]
          : [["#111", 1]]) {
          Object.assign(context, {strokeStyle: colour, lineWidth: width * density}).stroke();
        }
        context.fillStyle = coloured ? `rgb(${scales[layer].of(value)})` : "#111";
        context.fill();
      });
    const square = (half) => (x, y) => context.rect(x - half, y - half, 2 * half, 2 * half);
    const values = layer === "truth" || layer === "prediction";
    mark(layers.given, square(values ? 0.55 * radius : 0.5 * density), values);
    mark(layers[values ? "truth" : layer], (x, y) => context.arc(x, y, radius, 0, 2 * Math.PI));
  }

  // The station or the point at a place in a panel, with its values.
  describe(left, top) {
    const {
      exhibit,
      state: {time},
      density,
    } = this;
    const [x, y] = [left * density, top * density];
    const valuesAt = (sheet, point) =>
      ["given", ...Object.keys(LAYERS)]
        .flatMap((layer) => {
          const packed = sheet.layers[layer]?.[time];
          return packed && known(unpack(packed)[point])
            ? `${layer} ${roundedTo(unpack(packed)[point], packed.step)}`
            : [];
        })
        .join(", ");
    if (exhibit.stations) {
      const [xs, ys] = this.stationPixels();
      const distance = (site) => Math.hypot(xs[site] - x, ys[site] - y);
      const [site] = indices(xs.length)
        .filter((s) => distance(s) < 9 * density && valuesAt(exhibit.stations, s))
        .sort((a, b) => distance(a) - distance(b));
      if (site !== undefined)
        return `${report.sketches[exhibit.stations.sketch].names[site]}: ${valuesAt(exhibit.stations, site)}`;
    }
    const point = this.cover.pointAt(x, y);
    if (point < 0) return "";
    const place = this.plane.sketch.axes.map(
      ({name, values}) => `${name} ${roundedTo(unpack(values)[point], 1000 * values.step)}`,
    );
    return `${place.join(", ")}: ${valuesAt(exhibit.field, point) || "missing"}`;
  }
}
