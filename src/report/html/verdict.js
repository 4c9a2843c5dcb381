// How the model stands against the baselines, and what might make that look better than it is.
"use strict";

const TIE = 0.01; // errors within this share of each other count as level

const isClassical = ({answers}) => answers.every(isBaseline);

// The best baseline, and whether the model is `ahead`, `level` or `behind`. A score that is not a number loses.
function standingOf(finding) {
  const errorOf = (method) => finding.scores[method][finding.measure] ?? Infinity;
  const [rival] = rivalsOf(finding)
    .filter(isBaseline)
    .sort((a, b) => errorOf(a) - errorOf(b));
  const [own, best] = [errorOf(finding.model), errorOf(rival)];
  const place = own < (1 - TIE) * best ? "ahead" : best < (1 - TIE) * own ? "behind" : "level";
  const ratio = Math.max(own / best, best / own);
  const way = place === "ahead" ? "lower" : "higher";
  const gap =
    place === "level"
      ? "level"
      : ratio >= 1000
        ? `far ${way}`
        : ratio >= 3
          ? `${number(ratio, 2)} times ${way}`
          : `${percent(Math.abs(own / best - 1))} ${way}`;
  return {rival, own, best, place, gap, tone: {ahead: "good", level: "wary", behind: "bad"}[place]};
}

// Such as "persistence at leads 1–3 and 7".
function leadsLost(finding) {
  if (!finding.leads) return [];
  const {
    steps,
    errors: {rmse},
  } = finding.leads;
  const lost = new Map();
  steps.forEach((step, index) => {
    const errorOf = (method) => rmse[method][index] ?? Infinity;
    const [best] = rivalsOf(finding)
      .filter(isBaseline)
      .sort((a, b) => errorOf(a) - errorOf(b));
    if (step === 0 || !(errorOf(best) < (1 - TIE) * errorOf(finding.model))) return;
    const spans = lost.get(best) ?? lost.set(best, []).get(best);
    if (spans.at(-1)?.[1] === step - 1) spans.at(-1)[1] = step;
    else spans.push([step, step]);
  });
  return [...lost].map(([method, spans]) => {
    const count = spans.reduce((sum, [first, last]) => sum + last - first + 1, 0);
    if (spans.length > 4) return `${method} at ${count} leads from ${spans[0][0]} to ${spans.at(-1)[1]}`;
    const words = spans.map(([first, last]) => (first < last ? `${first}–${last}` : `${first}`));
    return `${method} at lead${count > 1 ? "s" : ""} ${listed(words)}`;
  });
}

function sentencesOn(finding) {
  const {rival, own, best, place, gap} = standingOf(finding);
  const units = finding.measure === "rmse" && finding.units && finding.units !== "1" ? ` ${finding.units}` : "";
  const classical = isClassical(finding);
  const other = classical && finding.answers.length === 1 ? "other " : "";
  const over = report.job === "dynamics" ? " over all leads" : "";
  const beside = place === "level" ? "level with" : `${gap} than`;
  const lost = leadsLost(finding);
  const network =
    finding.scores[Object.keys(finding.scores).find((method) => METHODS[method].network)]?.[finding.measure];
  const why = network === undefined ? "and has no network" : "which validation chose over its network";
  return [
    `The model's ${MEASURES[finding.measure]} is ${number(own)}${units}${over}, ` +
      `${beside} that of the best ${other}baseline, ${rival} (${number(best)}${units}).`,
    classical && `It answers with ${listed(finding.answers)}, ${why}.`,
    classical &&
      known(network) &&
      network < (1 - TIE) * own &&
      `On this data the network would have done better (${number(network)}${units}).`,
    lost.length > 0 && `It is beaten by ${lost.join(", and by ")}.`,
    known(coverageOf(finding)) && `Its 90% intervals hold ${percent(coverageOf(finding))} of the truth.`,
  ]
    .filter(Boolean)
    .join(" ");
}

// What is known of the data's overlap with the fit's. Each is [text, whether it is a warning].
function caveats() {
  const {result, job} = report;
  if (job === "stations") {
    const seen = result.hidden_sites_in_fit;
    return [
      result.after_fit
        ? ["Only times after the model's training are scored.", false]
        : ["No reading here is later than the model's training, so these scores may flatter the model.", true],
      seen > 0
        ? [
            `The fit saw ${seen} of the ${counted(result.hidden_sites, "hidden site")}. Their readings are hidden ` +
              "now, but the model knows their climate: expect larger errors at a new place.",
            true,
          ]
        : ["The hidden stations were not in the fit.", false],
    ];
  }
  const [seen, noun] = [result.seen_in_fit, job === "steady" ? "case" : "frame"];
  const odd = result.outside_range?.length;
  return [
    seen === null
      ? ["This model keeps no record of its data, so an overlap with the fit's cannot be ruled out.", false]
      : seen > 0
        ? [
            `This data overlaps the fit's in ${job === "steady" ? "" : "at least "}${counted(seen, noun)}, so ` +
              "these scores may flatter the model.",
            true,
          ]
        : [`No ${noun} here repeats one that the model remembers from its fit.`, false],
    odd > 0 && [`Outside the range of the fit: ${odd} of the ${counted(result.cases, "case")}.`, true],
  ].filter(Boolean);
}

function headline(findings) {
  const at = (place) => findings.filter((finding) => standingOf(finding).place === place);
  const [ahead, behind] = [at("ahead"), at("behind")];
  if (behind.length === findings.length)
    return ["bad", `A baseline beats the model${findings.length > 1 ? " in every test" : ""}`];
  if (behind.length > 0) {
    const level = at("level").length > 0 ? `, with ${at("level").length} level` : "";
    return [
      behind.length > ahead.length ? "bad" : "wary",
      `The model wins ${ahead.length} of ${findings.length} tests and a baseline wins ${behind.length}${level}`,
    ];
  }
  if (ahead.length === 0) return ["wary", "The model does no better than a baseline"];
  if (ahead.length < findings.length)
    return ["good", `The model wins ${ahead.length} of ${findings.length} tests, and is level in the rest`];
  const everywhere = findings.every((finding) => leadsLost(finding).length === 0);
  const classical = findings.filter(isClassical).length;
  const words =
    classical === findings.length
      ? "A classical method answers, and beats the other baselines"
      : `The model beats every ${classical > 0 ? "other " : ""}baseline`;
  return [
    everywhere && classical < findings.length ? "good" : "wary",
    words + (everywhere ? "" : ", but not at every lead"),
  ];
}

function overview(findings, choose) {
  const verdictOf = (finding) => {
    const {place, gap, tone} = standingOf(finding);
    return [
      html("b", {class: tone}, gap, place === "behind" && html("span", {class: "wide-only"}, ": baseline wins")),
      place !== "behind" && leadsLost(finding).length > 0 && html("span", {class: "wary"}, ", but loses some leads"),
    ];
  };
  const relative = findings.some(({measure}) => measure !== "rmse");
  // A target that is 0 everywhere has no relative error.
  const ownError = (finding) =>
    number(standingOf(finding).own) + (relative && finding.measure === "rmse" ? " (RMSE)" : "");
  return table(
    [
      {
        title: "Variable",
        cell: (finding) => [
          html(
            "button",
            {class: "link", onclick: () => choose(finding)},
            withUnits(finding.variable, relative ? "" : finding.units),
          ),
          finding.task && html("span", {class: "faint"}, ` ${taskName(finding)}`),
        ],
      },
      {title: "Answers with", kind: "wide-only", cell: ({answers}) => answers.join(", ")},
      {
        title: capital(MEASURES[relative ? "relative_l2" : "rmse"]),
        kind: "number",
        cell: ownError,
      },
      {title: "Best baseline", kind: "number", cell: (finding) => number(standingOf(finding).best)},
      {title: "", kind: "wide-only", cell: (finding) => standingOf(finding).rival},
      {title: "Model's error", cell: verdictOf},
      {title: "In 90% interval", kind: "number wide-only", cell: (finding) => percent(coverageOf(finding))},
    ],
    findings,
  );
}

function verdictSection(choose) {
  const {findings, result} = report;
  const [tone, words] = findings.length > 0 ? headline(findings) : ["wary", "There was nothing to score"];
  const classical = findings.filter(isClassical).length;
  const warned = caveats().some(([, warns]) => warns);
  const unscored = Object.keys(result.scores).filter((name) => !findings.some(({variable}) => variable === name));
  return [
    html(
      "div",
      {class: `banner ${warned && tone === "good" ? "wary" : tone}`},
      html("h2", {}, words),
      findings.length === 1 && html("p", {}, sentencesOn(findings[0])),
      findings.length > 1 &&
        classical > 0 &&
        html(
          "p",
          {},
          `In ${classical} of the ${findings.length} tests, validation ` +
            "chose a classical method to answer in place of a network. It is then compared with the other baselines.",
        ),
      caveats().map(([text, warns]) => html("p", {}, warns && html("b", {class: "wary"}, "Caution: "), text)),
    ),
    findings.length > 1 && overview(findings, choose),
    unscored.length > 0 && note(`There were no readings to score for ${listed(unscored)}.`),
  ];
}
