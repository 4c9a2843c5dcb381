// One finding's errors: by method, lead and item, and against its own intervals.
"use strict";

const SHARE = {least: 0, most: 1.02, format: percent};

function scoresSection(finding) {
  const {scores, model, measure} = finding;
  const methods = [model, ...rivalsOf(finding)].sort(
    (a, b) => (scores[a][measure] ?? Infinity) - (scores[b][measure] ?? Infinity),
  );
  const [, largest] = extent([methods.map((method) => scores[method][measure])]);
  const column = (name) => ({
    title: measureLabel(finding, name),
    kind: name === measure ? "number" : "number wide-only",
    cell: (method) => number(scores[method][name], 4),
  });
  const bar = (method) =>
    html("div", {
      class: "bar",
      style:
        `width: ${(100 * scores[method][measure]) / largest || 0}%; ` +
        `background: var(${method === model ? "--model" : "--line-5"})`,
    });
  const meaning = (method) =>
    METHODS[method === model && finding.answers.length === 1 ? finding.answers[0] : method].meaning;
  return [
    html("h2", {}, `Errors of ${findingName(finding)}`),
    report.findings.length > 1 && html("p", {}, sentencesOn(finding)),
    table(
      [
        {title: "Method", cell: (method) => styleOf(finding, method).name},
        {title: "", kind: "faint wide-only", cell: meaning},
        column(measure),
        {title: "", cell: bar},
        ...Object.keys(MEASURES)
          .filter((name) => name !== measure && name in scores[model])
          .map(column),
      ],
      methods,
      {rowClass: (method) => method === model && "chosen"},
    ),
    note(
      {
        dynamics: "Each is the root of the mean, over the leads after the start, of the mean squared error.",
        steady: "The relative L2 error is the norm of a case's error over that of its truth, averaged over the cases.",
        stations: `From ${counted(scores[model].count ?? 0, "reading")}. CRPS scores the whole predicted distribution.`,
      }[report.job],
      "Lower is better.",
    ),
  ];
}

function leadsSection(finding) {
  if (!finding.leads) return [];
  const {steps, step, errors, coverage} = finding.leads;
  // At the start a classical method only repeats the given frame, and its error of 0 has no place among the others.
  const later = (values) => values.filter((_, index) => steps[index] > 0);
  const [xs, methods, measures] = [later(steps), [finding.model, ...rivalsOf(finding)], Object.keys(errors)];
  const x = {label: `lead (${inSteps("steps", step)})`, whole: true};
  const holder = html("div");
  const draw = (index) =>
    fill(
      holder,
      chart({
        x,
        y: {label: measureLabel(finding, measures[index]), log: "auto", fromZero: true},
        series: methods.map((method) => ({
          ...styleOf(finding, method),
          xs,
          ys: later(errors[measures[index]][method]),
        })),
      }),
    );
  draw(0);
  return [
    html("h2", {}, "Error by lead"),
    measures.length > 1 &&
      html(
        "div",
        {class: "controls"},
        picker(
          "Measure",
          measures.map((name) => MEASURES[name]),
          0,
          draw,
        ),
      ),
    html(
      "div",
      {class: "columns", style: "align-items: end"},
      holder,
      coverage &&
        chart({
          x,
          y: {...SHARE, label: "truth inside the 90% interval"},
          series: [
            {name: "observed", xs, ys: later(coverage), colour: "var(--model)", width: 2.6},
            level("promised", 0.9),
          ],
        }),
    ),
    html(
      "details",
      {},
      html("summary", {}, "The RMSE as a table"),
      table(
        [
          {title: "Lead", cell: (index) => `${steps[index]}`},
          ...methods.map((method) => ({
            title: method === finding.model ? "model" : method,
            kind: "number",
            cell: (index) => number(errors.rmse[method][index], 4),
          })),
          coverage && {title: "In 90% interval", kind: "number", cell: (index) => percent(coverage[index])},
          finding.leads.answers && {title: "Answered by", cell: (index) => finding.leads.answers[index]},
        ],
        indices(steps.length),
        {tall: true},
      ),
    ),
  ];
}

function itemsSection(finding) {
  if (!(finding.items?.count > 0)) return [];
  const {kind, count, names, model, methods, wins, columns} = finding.items;
  const {rival} = standingOf(finding);
  const label = measureLabel(finding, finding.measure);
  const both = spanning({log: "auto"}, [model, methods[rival]]);
  const column = (name, title, format) =>
    columns[name] && {title, kind: "number wide-only", cell: (row) => format(columns[name][row])};
  const loses = (row) => methods[rival][row] < model[row];
  return [
    html("h2", {}, `Error by ${kind}`),
    html("p", {}, `The baseline ${rival} beats the model in ${wins[rival] || "none"} of the ${counted(count, kind)}.`),
    html(
      "div",
      {class: "columns"},
      chart({
        x: {...both, label: `${rival}: ${label}`},
        y: {...both, label: `model: ${label}`},
        height: 300,
        series: [
          {xs: methods[rival], ys: model, labels: names, dots: true, colour: "var(--model)"},
          diagonal("equal errors; below it, the model wins"),
        ],
      }),
      html(
        "div",
        {},
        table(
          [
            {
              title: capital(kind),
              cell: (row) => [
                names[row],
                columns.outside?.[row] > 0 && html("span", {class: "wary"}, " (outside the range)"),
              ],
            },
            {
              title: "Model",
              kind: "number",
              cell: (row) => html("span", {class: loses(row) && "bad"}, number(model[row])),
            },
            {title: rival, kind: "number", cell: (row) => number(methods[rival][row])},
            column("bias", "Bias", (value) => number(value, 2)),
            column("coverage", "In 90%", percent),
            column("readings", "Readings", String),
          ],
          indices(names.length),
          {tall: true},
        ),
        note(
          `${label}, the largest first; red where ${rival} wins.`,
          names.length < count && "Both show the worst, and an even sample of the rest.",
        ),
      ),
    ),
  ];
}

function tracesSection(finding) {
  const {traces} = finding;
  if (traces.length === 0) return [];
  const holder = html("div");
  const draw = (index) => {
    const trace = traces[index];
    const xs = unpack(trace.time);
    const steps = xs.slice(1).map((time, before) => time - xs[before]);
    const ofModel = {xs, colour: "var(--model)", longestStep: 8 * steps.sort()[steps.length >> 1]};
    const series = [
      {name: "reading", xs, ys: unpack(trace.truth), colour: "var(--ink)", dots: true},
      // A line between two directions might go the long way round.
      {...ofModel, name: "prediction", ys: unpack(trace.prediction), dots: finding.circular},
      !finding.circular && {...ofModel, name: "90% interval", ys: unpack(trace.high), lows: unpack(trace.low)},
    ];
    const y = {label: withUnits(finding.variable, finding.units)};
    fill(holder, chart({x: {label: "time (UTC)", dates: true}, y, series}));
  };
  const first = traces.findIndex(({typical}) => typical);
  draw(first);
  return [
    html("h2", {}, "One station's latest readings"),
    html(
      "div",
      {class: "controls"},
      picker(
        "Station",
        traces.map(({title}) => title),
        first,
        draw,
      ),
    ),
    holder,
  ];
}

function calibrationSection(finding) {
  if (!finding.calibration) return [];
  const {nominal, observed} = finding.calibration;
  const held = coverageOf(finding);
  const judgement =
    held < 0.85
      ? "too narrow: the model is overconfident here"
      : held > 0.95
        ? "wider than they need be"
        : "about right";
  return [
    html("h2", {}, "Calibration"),
    html(
      "div",
      {class: "columns"},
      chart({
        x: {...SHARE, label: "share that the interval should hold"},
        y: {...SHARE, label: "share that it holds"},
        series: [
          {name: "model", xs: nominal, ys: observed, colour: "var(--model)", width: 2.6},
          diagonal("perfect; below it, overconfident"),
        ],
      }),
      html(
        "div",
        {},
        known(held) && html("p", {}, `The 90% intervals hold ${percent(held)} of the truth, so they are ${judgement}.`),
        note(
          "Each interval is the central one of the model's distribution.",
          report.job === "stations" &&
            "Where readings often sit on a bound, as rain does on 0, narrow intervals rightly hold more.",
        ),
        table(
          [
            {title: "Should hold", cell: (row) => percent(nominal[row])},
            {title: "Holds", kind: "number", cell: (row) => percent(observed[row])},
          ],
          indices(nominal.length).filter((row) => nominal[row] >= 0.5),
        ),
      ),
    ),
  ];
}
