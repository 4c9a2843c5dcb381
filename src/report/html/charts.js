// Charts of lines, dots and bands. A series is {name, xs, ys, colour}, and optionally `dash`, `width`, `longestStep`
// (that a line may bridge), `dots` (no line), `lows` (a band up to `ys`) or `labels` (one for each dot).
"use strict";

function marksOf(series, toX, toY) {
  const {xs, ys, lows, colour} = series;
  const drawable = (index) => known(xs[index]) && known(ys[index]) && known(toX(xs[index]) + toY(ys[index]));
  const stretches = [[]];
  for (const index of indices(xs.length)) {
    if (!drawable(index) || xs[index] - xs[index - 1] > series.longestStep) stretches.push([]);
    if (drawable(index)) stretches.at(-1).push(index);
  }
  const at = (values) => (index) => `${toX(xs[index]).toFixed(1)},${toY(values[index]).toFixed(1)}`;
  const dot = (r) => (index) => svg("circle", {cx: toX(xs[index]), cy: toY(ys[index]), r, fill: colour, opacity: 0.85});
  return stretches.map((stretch) => {
    const points = stretch.map(at(ys));
    if (series.dots) return stretch.map(dot(xs.length > 120 ? 1.9 : 3));
    if (lows) {
      return svg("polygon", {
        points: [...points, ...stretch.map(at(lows)).reverse()].join(" "),
        fill: colour,
        opacity: 0.2,
      });
    }
    return [
      svg("polyline", {
        points: points.join(" "),
        fill: "none",
        stroke: colour,
        "stroke-width": series.width ?? 1.7,
        "stroke-dasharray": series.dash,
        "stroke-linejoin": "round",
      }),
      (stretch.length === 1 || (xs.length <= 12 && series.name)) && stretch.map(dot(2.8)),
    ];
  });
}

function legendOf(all) {
  const sample = ({colour, dash, width, dots, lows}) =>
    svg(
      "svg",
      {width: dots ? 10 : 26, height: 12},
      dots
        ? svg("circle", {cx: 5, cy: 6, r: 3, fill: colour})
        : svg("line", {
            x2: 26,
            y1: 6,
            y2: 6,
            stroke: colour,
            "stroke-width": lows ? 12 : (width ?? 1.7),
            "stroke-dasharray": dash,
            opacity: lows ? 0.2 : 1,
          }),
    );
  return html(
    "div",
    {class: "legend"},
    all.filter(({name}) => name).map((one) => html("span", {}, sample(one), one.name)),
  );
}

// The dot under the pointer, or every series at the nearest x.
function readAt(all, x, distanceTo) {
  const named = all.filter(({name, lows, labels}) => (name || labels) && !lows);
  let best = {distance: Infinity};
  for (const series of named) {
    for (const index of indices(series.xs.length)) {
      const distance = distanceTo(series.xs[index], series.labels && series.ys[index]);
      if (distance < best.distance) best = {distance, series, index};
    }
  }
  if (!best.series) return "";
  const {series, index} = best;
  const at = series.xs[index];
  if (series.labels) return `${series.labels[index]}: ${number(series.ys[index])} against ${number(at)}`;
  const values = named
    .filter(({xs}) => xs.includes(at))
    .map(({name, xs, ys}) => `${name} ${number(ys[xs.indexOf(at)], 4)}`);
  return `${x.dates ? isoTime(at) : Number(at.toPrecision(6))}: ${values.join(", ")}`;
}

function chart({title, x, y, series, height = 250}) {
  const all = series.filter(Boolean);
  const data = all.filter(({guide}) => !guide);
  const across = spanning(
    x,
    data.map(({xs}) => xs),
  );
  const up = spanning(
    y,
    data.flatMap(({ys, lows}) => [ys, lows ?? []]),
  );
  const readout = html("div", {class: "readout"});
  const draw = (width) => {
    const left = marginFor(ticksUp(up, height));
    const box = {left, top: 8, width: width - left - 8, height};
    const {picture, toX, toY} = frame(box, across, up, width, true);
    const inside = svg(
      "svg",
      {x: left, y: box.top, width: box.width, height, viewBox: `${left} ${box.top} ${box.width} ${height}`},
      all.map((one) => marksOf(one.guide ? {...one, ...one.guide(across)} : one, toX, toY)).reverse(),
    );
    return built(
      picture,
      {
        role: "img",
        "aria-label": `${y.label} against ${x.label}`,
        onpointermove: ({clientX, clientY}) => {
          const corner = picture.getBoundingClientRect();
          readout.textContent = readAt(all, x, (atX, atY) =>
            Math.hypot(toX(atX) - clientX + corner.left, atY === undefined ? 0 : toY(atY) - clientY + corner.top),
          );
        },
        onpointerleave: () => readout.replaceChildren(),
      },
      [inside],
    );
  };
  return html("figure", {}, title && html("h3", {}, title), legendOf(all), fitted(draw), readout);
}

// Guides run the whole width of a chart, and do not stretch its axes.
const guide = (name, heightAt) => ({
  name,
  xs: [],
  colour: "var(--faint)",
  dash: "4 4",
  width: 1,
  guide: ({least, most}) => ({name: "", xs: [least, most], ys: [least, most].map(heightAt)}),
});
const diagonal = (name) => guide(name, (value) => value);
const level = (name, value) => guide(name, () => value);
