// Puts the page together.
"use strict";

const byId = (id) => document.getElementById(id);

function heading() {
  const {job, model, result, data} = report;
  const scope = {
    dynamics: () =>
      `${counted(result.forecasts, "forecast")} of up to ` +
      `${inSteps(counted(result.leads.at(-1), "step"), result.step)}, ` +
      `at ${counted(data.points, "point")}`,
    steady: () => counted(result.cases, "case"),
    stations: () =>
      `${counted(data.stations, "station")}, with ${counted(result.hidden_sites, "site")} hidden; ` +
      `scored from ${result.scored_from.replace("T00:00:00", "")} to ${data.time.last.replace("T00:00:00", "")}`,
  }[job]();
  const title = model ? `${model} on ${data.source.replace(/^.*\/(?=[^ ])/, "")}` : "Evaluation";
  document.title = `${title} · fieldcast`;
  return [html("div", {class: "faint"}, `fieldcast · a ${job} model`), html("h1", {}, title), note(scope)];
}

function show(finding) {
  const sections = {
    scores: scoresSection,
    maps: mapsSection,
    traces: tracesSection,
    leads: leadsSection,
    items: itemsSection,
    calibration: calibrationSection,
  };
  for (const [id, section] of Object.entries(sections)) fill(byId(id), section(finding));
}

// The variable and the task, each with its own picker where there is a choice.
function choose(finding) {
  const {findings} = report;
  const variables = [...new Set(findings.map(({variable}) => variable))];
  const ofVariable = (name) => findings.filter(({variable}) => variable === name);
  const tasks = ofVariable(finding.variable);
  const focused = byId("chooser").contains(document.activeElement) && document.activeElement.name;
  fill(
    byId("chooser"),
    variables.length > 1 &&
      picker("Variable", variables, variables.indexOf(finding.variable), (index) => {
        const own = ofVariable(variables[index]);
        choose(own.find(({task}) => task === finding.task) ?? own[0]);
      }),
    tasks.length > 1 && picker("Test", tasks.map(taskName), tasks.indexOf(finding), (index) => choose(tasks[index])),
  );
  if (focused) document.getElementsByName(focused)[0].focus({preventScroll: true});
  show(finding);
}

fill(byId("heading"), heading());
fill(
  byId("verdict"),
  verdictSection((finding) => {
    choose(finding);
    byId("scores").scrollIntoView();
  }),
);
// A sensor network opens on the variable that has the most readings.
const weightOf = ({task, scores, model}) => (task === "interpolation" ? scores[model].count : 0);
if (report.findings.length > 0)
  choose(report.findings.reduce((best, one) => (weightOf(one) > weightOf(best) ? one : best)));
fill(byId("training"), trainingSection());
fill(byId("reading"), readingSection());

let drawnWidth = document.body.clientWidth;
function refit() {
  if (drawnWidth !== (drawnWidth = document.body.clientWidth)) redraw(document);
}
addEventListener("resize", refit);
matchMedia("print").addEventListener("change", refit);
