// Where the model and the data came from: the training curves, and what the reader understood.
"use strict";

function plainText(value) {
  if (value === null || value === undefined || value === "") return "–";
  if (typeof value === "number")
    return withMinus(String(Number.isInteger(value) ? value : Number(value.toPrecision(6))));
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(plainText).join(", ");
  return Object.entries(value)
    .filter(([, own]) => own !== null)
    .map(([key, own]) => `${key} ${plainText(own)}`)
    .join(", ");
}

const spaced = (key) => key.replaceAll("_", " ");
const definitions = (entries) =>
  html(
    "dl",
    {},
    entries.map(([key, value]) => [html("dt", {}, key), html("dd", {}, plainText(value))]),
  );

function stageChart({stage, best_step: best, loss, validation}) {
  const series = (name, points, style) =>
    points.length > 0 && {name, xs: points.map(([step]) => step), ys: points.map(([, value]) => value), ...style};
  return chart({
    title: stage,
    x: {label: "step", whole: true},
    y: {label: "loss", log: "auto"},
    height: 150,
    series: [
      series(
        "kept",
        validation.filter(([step]) => step === best),
        {colour: "var(--ink)", dots: true},
      ),
      series("validation", validation, {colour: "var(--line-1)"}),
      series("training", loss, {colour: "var(--model)"}),
    ].reverse(),
  });
}

function trainingSection() {
  const {training, validated_on: validatedOn, seed, settings = {}} = report.fit;
  const stages = training?.filter(({loss}) => loss.length > 0);
  return [
    html("h2", {}, "Training"),
    !stages
      ? html("p", {}, "This model was saved without its training curves.")
      : stages.length === 0
        ? html("p", {}, "No network was trained, so there are no curves.")
        : [
            note(
              "Each stage of the fit, in scaled units. Training and validation may measure different things,",
              "so compare their trends. A curve that still falls at its end asks for more time.",
              validatedOn && `Held back for validation: ${validatedOn}.`,
              stages.some(({stage}) => stage.includes("rejoin")) && "The rejoin stages train on those too.",
            ),
            html("div", {class: "columns small"}, stages.map(stageChart)),
          ],
    html(
      "details",
      {},
      html("summary", {}, "The fit's settings"),
      definitions([["seed", seed], ...Object.entries(settings)]),
    ),
  ];
}

// Whatever `describe` says: named things with properties become tables, and the rest a list.
function readingSection() {
  const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
  const entries = Object.entries(report.data).filter(
    ([, value]) => !(value instanceof Object) || Object.keys(value).length > 0,
  );
  const isTable = ([, value]) => isRecord(value) && Object.values(value).every(isRecord);
  const tableOf = ([title, rows]) => {
    const said = (key) => Object.values(rows).some((row) => plainText(row[key]) !== "–");
    const keys = [...new Set(Object.values(rows).flatMap(Object.keys))].filter(said);
    const kindOf = (key) => Object.values(rows).some((row) => typeof row[key] === "number") && "number";
    return [
      html("h3", {}, capital(spaced(title))),
      table(
        [
          {title: "name", cell: ([name]) => name},
          ...keys.map((key) => ({title: spaced(key), kind: kindOf(key), cell: ([, row]) => plainText(row[key])})),
        ],
        Object.entries(rows),
      ),
    ];
  };
  return [
    html("h2", {}, "How the data was read"),
    definitions(entries.filter((entry) => !isTable(entry)).map(([key, value]) => [spaced(key), value])),
    entries.filter(isTable).map(tableOf),
    html("h3", {}, "Notes"),
    report.notes.length > 0
      ? html(
          "ul",
          {},
          report.notes.map((text) => html("li", {}, text)),
        )
      : html("p", {}, "Nothing was dropped, merged or assumed."),
  ];
}
