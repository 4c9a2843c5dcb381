// What page.cpp wrote, and the words for it.
"use strict";

const report = JSON.parse(document.getElementById("report").textContent);

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const DIGIT_VALUES = Object.fromEntries([...DIGITS].map((digit, value) => [digit, value]));

function unpack(packed) {
  const {least, step, digits, text} = packed;
  return (packed.values ??= Float64Array.from({length: text.length / digits}, (_, index) => {
    let level = 0;
    for (let digit = 0; digit < digits; ++digit) level = 64 * level + DIGIT_VALUES[text[index * digits + digit]];
    return level === 64 ** digits - 1 ? NaN : least + level * step;
  }));
}

const METHODS = {
  model: {meaning: "At each lead, the method that did best in validation"},
  marble: {network: true, line: 4, meaning: "The neural field"},
  omnifield: {network: true, line: 4, meaning: "The neural network"},
  climatology: {line: 5, meaning: "What is usual at that place"},
  persistence: {line: 1, meaning: "The last given value"},
  linear: {line: 2, meaning: "Linear dynamics of principal components"},
  kernel: {line: 3, meaning: "Kernel regression of principal components"},
  regression: {line: 2, meaning: "Regression on neighbours, the past and other variables"},
  kriging: {line: 3, meaning: "Kriging from nearby stations"},
  inverse_distance: {line: 1, meaning: "Nearby stations, weighted by distance"},
  nearest: {line: 5, meaning: "The most similar case of the fit"},
  spline: {line: 1, meaning: "A spline through the fit's cases"},
  "gaussian-process": {line: 2, meaning: "A Gaussian process over the fit's cases"},
};
const DASHES = ["", "7 3", "4 2", "9 3 2 3", "12 3", "2 3"];
const MEASURES = {
  rmse: "RMSE",
  weighted_rmse: "RMSE by cell size",
  relative_l2: "relative L2 error",
  weighted_relative_l2: "relative L2 by cell size",
  crps: "CRPS",
};

const isBaseline = (method) => method !== "model" && !METHODS[method].network;
const measureLabel = (finding, measure) =>
  capital(withUnits(MEASURES[measure], measure.includes("relative") ? "" : finding.units));
const inSteps = (steps, step) => (step === "1" ? steps : `${steps} of ${step}`);
const taskName = ({task}) =>
  ({interpolation: "at hidden stations", forecast: `${report.result.lead} ahead`})[task] ?? "";
const findingName = (finding) => [finding.variable, taskName(finding)].filter(Boolean).join(", ");
const coverageOf = ({calibration, scores, model}) =>
  calibration ? calibration.observed[calibration.nominal.indexOf(0.9)] : scores[model].coverage;

// The methods to set beside the model. The one that gives all its answers would only repeat it.
const rivalsOf = ({scores, model, answers}) =>
  Object.keys(scores).filter((method) => method !== model && !(answers.length === 1 && answers[0] === method));

function styleOf(finding, method) {
  if (method === finding.model)
    return {name: `model (${finding.answers.join(", ")})`, colour: "var(--model)", width: 2.6};
  const {line} = METHODS[method];
  return {name: method, colour: `var(--line-${line})`, dash: DASHES[line]};
}
