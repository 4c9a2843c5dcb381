// Colour maps whose lightness changes evenly, and their bars.
"use strict";

function palette(...stops) {
  const rgb = stops.map((stop) => [16, 8, 0].map((shift) => (stop >> shift) & 255));
  return indices(256).map((index) => {
    const place = (index / 255) * (stops.length - 1);
    const below = Math.min(Math.floor(place), stops.length - 2);
    return rgb[below].map((value, channel) => Math.round(value + (place - below) * (rgb[below + 1][channel] - value)));
  });
}
// After viridis (CC0).
const RISING = palette(0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725);
const CENTRED = palette(0x143c82, 0x3a73b5, 0x7aa9d4, 0xbdd5e8, 0xf8f8f6, 0xf5c6b2, 0xe38b70, 0xbf4a42, 0x7d0f23);
const CYCLIC = palette(0xe4dde4, 0x93b1c8, 0x6174b8, 0x562e8f, 0x2e1437, 0x772150, 0xb2574f, 0xcda186, 0xe4dde4);
const DEEPENING = palette(0xfff8e6, 0xfbcf94, 0xf29a6c, 0xd9657a, 0xa5408a, 0x652a80, 0x251252);

const FEWEST_TO_CUT = 400;

// A few wild values must not wash out the rest, so the ends may cut them off. The bar then shows a point there.
// Short lists, such as the readings of stations, stay whole.
function endsOf(lists, share) {
  const long = lists.filter((list) => list.length >= FEWEST_TO_CUT);
  const stride = Math.floor(long.reduce((sum, list) => sum + list.length, 0) / 50000) | 1;
  const sorted = Float64Array.from(
    long.flatMap((list) => [...list.filter((value, index) => index % stride === 0 && known(value))]),
  ).sort();
  const cut = Math.floor(share * sorted.length);
  const ends = extent([[sorted[cut], sorted.at(-1 - cut)], ...lists.filter((list) => list.length < FEWEST_TO_CUT)]);
  return ends[0] < ends[1] ? ends : extent(lists);
}

function colourScale(colours, least, most, lists) {
  if (!(least < most)) {
    const margin = 0.1 * Math.abs(most) || 1;
    [least, most] = [colours === DEEPENING ? 0 : least - margin, most + margin];
  }
  const [lowest, highest] = extent(lists);
  const of = (value) => colours[Math.min(255, Math.max(0, Math.round((255 * (value - least)) / (most - least))))];
  return {colours, least, most, of, under: lowest < least, over: highest > most};
}

// `valuesOf` gives the lists of values in some layers. Truth and prediction share a scale, and errors centre on 0.
function colourScales(valuesOf, circular) {
  const [fields, errors, spreads] = [valuesOf("truth", "prediction", "given"), valuesOf("error"), valuesOf("spread")];
  let [least, most] = endsOf(fields, 0.002);
  // A prediction that runs away must not flatten the truth.
  const [low, high] = extent(valuesOf("truth"));
  if (report.job !== "stations" && low < high)
    [least, most] = [Math.max(least, 2 * low - high), Math.min(most, 2 * high - low)];
  const field = circular
    ? {...colourScale(CYCLIC, 0, 360, []), degrees: true}
    : colourScale(RISING, least, most, fields);
  const [narrowest, widest] = endsOf(spreads, 0.01);
  const reach = Math.max(...endsOf(errors, 0.005).map(Math.abs));
  return {
    truth: field,
    prediction: field,
    error: colourScale(CENTRED, -reach, reach, errors),
    spread: colourScale(DEEPENING, narrowest > 0.4 * widest ? 0.4 * widest : 0, widest, spreads),
  };
}

function colourBar(scale, box, width, label) {
  const [left, length] = [box.left + 8, box.width - 16];
  const toX = scaleOf(scale, left, left + length);
  const fill = (share) => `rgb(${scale.colours[Math.round(255 * share)]})`;
  const point = (x, towards, share) =>
    svg("polygon", {
      points: `${x},2 ${x + towards},8 ${x},14`,
      fill: fill(share),
      stroke: "var(--faint)",
      "stroke-width": 0.5,
    });
  return svg(
    "svg",
    {width, height: 48, class: "colour-bar", "aria-hidden": true},
    svg(
      "g",
      {"shape-rendering": "crispEdges"},
      indices(64).map((index) =>
        svg("rect", {
          x: left + (index * length) / 64,
          y: 2,
          width: length / 64 + 0.4,
          height: 12,
          fill: fill(index / 63),
        }),
      ),
    ),
    scale.under && point(left, -8, 0),
    scale.over && point(left + length, 8, 1),
    svg("rect", {x: left, y: 2, width: length, height: 12, class: "frame", "stroke-width": 0.5}),
    ticksAcross(scale, length).map(({value, text}) => [
      svg("line", {x1: toX(value), x2: toX(value), y1: 14, y2: 18, class: "frame"}),
      textBelow(text, toX(value), 29, width),
    ]),
    svg("text", {x: left + length / 2, y: 44, class: "label", "text-anchor": "middle"}, label),
  );
}
