// Ticks and frames. An axis is {least, most, label}, and optionally `log`, `whole`, `degrees`,
// `dates` (in seconds) or `format`.
"use strict";

const LETTER = 6.8; // the width of a digit in a tick, in pixels

function evenTicks(least, most, room, {whole, degrees}) {
  const finest = Math.max((most - least) / Math.max(room, 2), whole ? 1 : 0);
  const decade = 10 ** Math.floor(Math.log10(finest));
  const steps = degrees && finest > 20 ? [30, 60, 90, 180, 360] : [1, 2, 5, 10].map((factor) => factor * decade);
  const step = steps.find((size) => size >= finest * 0.999);
  const first = Math.ceil(least / step - 1e-6);
  const size = Math.max(Math.abs(least), Math.abs(most));
  const decimals = -Math.floor(Math.log10(step) + 1e-9);
  const plain = size < 1e7 && decimals <= 4;
  return indices(Math.floor(most / step + 1e-6) - first + 1).map((index) => {
    const value = (first + index) * step + 0;
    const text =
      plain || value === 0
        ? value.toFixed(plain ? Math.max(decimals, 0) : 0)
        : Number(value.toPrecision(12)).toExponential();
    return {value, text: withMinus(text)};
  });
}

function logTicks(least, most, room) {
  const [first, last] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
  const decades = Math.log10(most / least);
  const factors = 3 * decades <= room + 1 ? [1, 2, 5] : decades < 2.5 ? [1, 3] : [1];
  return indices(last - first + 1)
    .filter((index) => index % Math.ceil(decades / room) === 0)
    .flatMap((index) => factors.map((factor) => Number(`${factor}e${first + index}`)))
    .filter((value) => value >= least && value <= most)
    .map((value) => ({value, text: number(value, 1)}));
}

const isoTime = (seconds) => new Date(60000 * Math.round(seconds / 60)).toISOString().slice(0, 16).replace("T", " ");

function dateTicks(least, most, room) {
  const [HOUR, DAY, MONTH] = [3600, 86400, 2629746];
  const finest = (most - least) / Math.max(room, 2);
  const step = [60, 600, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 14 * DAY].find((s) => s >= finest);
  if (step) {
    const first = Math.ceil(least / step);
    return indices(Math.floor(most / step) - first + 1)
      .map((index) => (first + index) * step)
      .map((value) => ({value, text: step < DAY ? isoTime(value).slice(5) : isoTime(value).slice(0, 10)}));
  }
  const months = [1, 2, 3, 6].find((count) => count * MONTH >= finest) ?? 12 * Math.ceil(finest / MONTH / 12);
  const first = Math.floor(least / MONTH / months);
  return indices(Math.ceil(room) + 3)
    .map((index) => Date.UTC(1970, (first + index) * months) / 1000)
    .filter((value) => value >= least && value <= most)
    .map((value) => ({value, text: isoTime(value).slice(0, 7)}));
}

function ticksOf(axis, room) {
  const make = axis.dates ? dateTicks : axis.log ? logTicks : evenTicks;
  const ticks = make(axis.least, axis.most, room, axis);
  return axis.format ? ticks.map(({value}) => ({value, text: axis.format(value)})) : ticks;
}

// As many as fit side by side.
function ticksAcross(axis, width) {
  for (let room = Math.min(width / 42, 10); ; room *= 0.8) {
    const ticks = ticksOf(axis, room);
    if (room <= 2 || ticks.length * (Math.max(...ticks.map(({text}) => text.length)) * LETTER + 12) <= width)
      return ticks;
  }
}

function scaleOf({least, most, log}, from, to) {
  const warp = log ? Math.log : (value) => value;
  return (value) => from + ((to - from) * (warp(value) - warp(least))) / (warp(most) - warp(least));
}

// A tick's text under `x`, moved inwards where it would be cut off.
function textBelow(text, x, y, width) {
  const half = (text.length * LETTER) / 2 + 3;
  return svg("text", {x: Math.min(Math.max(x, half), width - half), y, "text-anchor": "middle"}, text);
}

const ticksUp = (axis, height) => ticksOf(axis, Math.min(height / 30, 8));
const marginFor = (ticks) => 26 + LETTER * Math.max(2, ...ticks.map(({text}) => text.length));

// Both axes round the `box` {left, top, width, height}, in a picture of the given width.
function frame(box, x, y, width, ruled) {
  const [right, bottom] = [box.left + box.width, box.top + box.height];
  const [toX, toY] = [scaleOf(x, box.left, right), scaleOf(y, bottom, box.top)];
  const line = (x1, y1, x2, y2) => svg("line", {x1, y1, x2, y2, class: ruled ? "rule" : "frame"});
  const picture = svg(
    "svg",
    {width, height: bottom + 38},
    ticksAcross(x, box.width).map(({value, text}) => [
      line(toX(value), ruled ? box.top : bottom, toX(value), bottom + 4),
      textBelow(text, toX(value), bottom + 16, width),
    ]),
    ticksUp(y, box.height).map(({value, text}) => [
      line(box.left - 4, toY(value), ruled ? right : box.left, toY(value)),
      svg("text", {x: box.left - 6, y: toY(value) + 4, "text-anchor": "end"}, text),
    ]),
    svg("rect", {x: box.left, y: box.top, width: box.width, height: box.height, class: "frame"}),
    svg("text", {x: box.left + box.width / 2, y: bottom + 33, class: "label", "text-anchor": "middle"}, x.label),
    svg(
      "text",
      {transform: `translate(12 ${box.top + box.height / 2}) rotate(-90)`, class: "label", "text-anchor": "middle"},
      y.label,
    ),
  );
  return {picture, toX, toY};
}

// `axis` with ends that hold the values, where it has none. With `log: "auto"`, a wide range becomes logarithmic.
function spanning(axis, lists) {
  if ("least" in axis) return axis;
  let [least, most] = extent(lists);
  if (axis.log === "auto" && least > 0 && most > 30 * least)
    return {...axis, least: least / 1.25, most: most * 1.25, log: true};
  if (axis.fromZero) least = 0;
  const margin = 0.04 * (most - least) || (axis.dates ? 3600 : 0.1 * Math.abs(most)) || 1;
  return {...axis, least: axis.fromZero ? 0 : least - margin, most: most + margin, log: false};
}
