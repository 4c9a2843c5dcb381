#include "jobs/dynamics/findings.h"

#include <algorithm>

#include "data/clock.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kMostPoints = 1 << 14;
constexpr int64_t kMostTimes = 41;
constexpr int64_t kMostForecasts = 9;

// Over the leads after the start, each counting alike.
double overall_rmse(const Json& squares) {
  return std::sqrt(as_number(at::tensor(squares.get<std::vector<double>>(), at::kDouble).slice(0, 1).nanmean()));
}

Json facts_of(const Variable& variable, const Json& result) {
  const Json& scores = result.at("scores").at(variable.name);
  Json facts = {{"variable", variable.name},
                {"units", result.at("units").at(variable.name)},
                {"task", ""},
                {"measure", "rmse"},
                {"model", "model"},
                {"answers", Json::array()}};
  const Json& by_lead = result.at("method_by_lead").at(variable.name);
  for (size_t lead = 1; lead < by_lead.size(); ++lead) {
    if (std::ranges::count(facts["answers"], by_lead[lead]) == 0) facts["answers"].push_back(by_lead[lead]);
  }
  facts["leads"] = {{"steps", result.at("leads")}, {"step", result.at("step")}, {"answers", by_lead}};
  for (const auto& [method, errors] : scores.items()) {
    for (const std::string prefix : {"", "weighted_"}) {
      if (!errors.contains(prefix + "mse")) continue;
      facts["scores"][method][prefix + "rmse"] = overall_rmse(errors[prefix + "mse"]);
      facts["leads"]["errors"][prefix + "rmse"][method] = errors[prefix + "rmse"];
    }
  }
  if (scores["model"].contains("coverage")) facts["leads"]["coverage"] = scores["model"]["coverage"];
  return facts;
}

}  // namespace

Examiner::Examiner(const DynamicsParts& parts, const Runs& runs, const Matched& matched)
    : parts_(parts),
      runs_(runs),
      matched_(matched),
      inside_(at::zeros({std::ssize(kIntervals), matched.frames.variables()}, at::kDouble)),
      readings_(at::zeros({matched.frames.variables()}, at::kDouble)) {}

void Examiner::add(const Marks& marks) {
  const Trial& trial = marks.trial;
  const Tensor later = (trial.whole_leads > 0).view({-1, 1, 1});
  const Tensor choice = parts_.chosen_at(trial.whole_leads.to(at::kDouble));
  const Tensor of_model = marks.squares.gather(0, choice.expand({1, trial.starts.size(0), -1, -1}));
  const Tensor squares = at::cat({of_model, marks.squares}).index_select(2, indices_where(later.flatten())).sum(2);
  const Tensor counts = (marks.present & later).sum({1, 2});
  // A long trial comes in several, one after another.
  if (!starts_.empty() && starts_.back().is_same(trial.starts)) {
    squares_.back() += squares;
    counts_.back() += counts;
  } else {
    starts_.push_back(trial.starts);
    squares_.push_back(squares);
    counts_.push_back(counts);
  }
  readings_ += counts.sum(0);
  if (!parts_.spread) return;
  for (int64_t i = 0; i < std::ssize(kIntervals); ++i)
    inside_[i] += (marks.inside(parts_.spread->curve, kIntervals.at(i)) & later).sum({0, 1, 2});
}

std::string Examiner::name_of(int64_t start) const {
  const std::string time = clock_of(parts_.survey, runs_).label(as_number(runs_.times.flatten()[start]));
  if (runs_.count() == 1) return "from " + time;
  return fmt::format("run {:.10g}, from {}", as_number(runs_.labels[start / runs_.length()]), time);
}

Items Examiner::forecasts(int64_t v) const {
  const Tensor errors =
      ((at::cat(squares_, 1) / at::cat(counts_)).sqrt() * error_scales(parts_.survey.scaling)).select(2, v);
  Items items{"forecast", {}, errors[0], {}};
  for (const int64_t start : to_vector<int64_t>(at::cat(starts_))) items.names.push_back(name_of(start));
  for (const Method method : parts_.methods())
    items.methods[std::string(kMethodNames.at(static_cast<size_t>(method)))] = errors[1 + static_cast<int64_t>(method)];
  return items;
}

std::vector<Exhibit> Examiner::exhibits(Exam exam, int64_t start, const Sketch& sketch, int64_t times) const {
  std::vector<Exhibit> made;
  exam.starts = at::tensor(start, at::kLong);
  for_each_trial(matched_, exam, 1, [&](Trial trial) {
    const Tensor within = indices_where(trial.targets[0] >= 0);
    const Tensor shown =
        rows_at(within, at::linspace(0, within.numel() - 1, std::min(times, within.numel())).round().to(at::kLong));
    trial.targets = trial.targets.index_select(1, shown);
    trial.leads = to_vector<double>(rows_at(at::tensor(trial.leads, at::kDouble), shown));
    const Clock clock = clock_of(parts_.survey, runs_);
    std::vector<std::string> labels;
    for (size_t t = 0; const double time : to_vector<double>(runs_.times.take(trial.targets)))
      labels.push_back(
          fmt::format("lead {:.4g}, {}{}", trial.leads[t++], clock.dated() ? "" : "time ", clock.label(time)));

    Observer silent;  // scoring has said it all
    const Scaling& scaling = parts_.survey.scaling;
    const Sites drawn_sites(parts_.survey.space, rows_at(matched_.sites.unit, sketch.rows));
    const Query query = parts_.query(trial.given, drawn_sites, trial.leads);
    const Tensor truth = scaling.restored(trial.truth(matched_.frames, sketch.rows)[0]);
    // Points that never have a reading, such as land in a sea, stay blank.
    const Tensor blank = truth.isnan().all(0);
    const auto drawn = [&](const Tensor& values) { return values[0].masked_fill(blank, NAN); };
    const Tensor prediction = scaling.restored(drawn(parts_.answer(trial.given, query, silent)));
    const Tensor spread = parts_.spread ? drawn(parts_.deviations(trial.given, query)) * scaling.spread : Tensor();
    for (int64_t v = 0; v < truth.size(2); ++v) {
      made.push_back({"", "", labels,
                      Sheet::comparing(0, truth.select(2, v), prediction.select(2, v),
                                       spread.defined() ? spread.select(2, v) : spread)});
    }
  });
  return made;
}

Findings Examiner::findings(const Exam& exam, const Json& result) const {
  const int64_t variables = matched_.frames.variables();
  const int64_t each = kMostMapped / variables;
  Findings findings{{Sketch::of(runs_.domain, std::clamp<int64_t>(each / 24, 400, kMostPoints))}, {}};
  const int64_t frames = each / findings.sketches[0].rows.numel();
  const int64_t times = std::min(exam.horizon + 1, std::clamp<int64_t>(frames / 3, 5, kMostTimes));
  const Tensor starts = at::cat(starts_);
  std::map<int64_t, std::vector<Exhibit>> by_start;
  for (int64_t v = 0; v < variables; ++v) {
    Finding& finding = findings.all.emplace_back(facts_of(parts_.survey.variables[v], result));
    if (parts_.spread) finding.facts["calibration"] = calibration_of(inside_.select(1, v) / readings_[v]);
    const Items items = forecasts(v);
    finding.facts["items"] = items.ranked();
    for (const Items::Pick& pick : items.picks(std::clamp<int64_t>(frames / times, 1, kMostForecasts))) {
      const auto start = starts[pick.item].item<int64_t>();
      if (!by_start.contains(start)) by_start[start] = exhibits(exam, start, findings.sketches[0], times);
      Exhibit& exhibit = finding.exhibits.emplace_back(by_start[start].at(v));
      exhibit.title = pick.title;
      exhibit.typical = pick.typical;
    }
  }
  return findings;
}

}  // namespace fieldcast::dynamics
