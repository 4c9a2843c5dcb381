#include "jobs/steady/findings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "data/variables.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostPoints = 24'000;
constexpr int64_t kMostCases = 25;

std::string parameters_text(const Cases& cases, int64_t c) {
  std::vector<std::string> words;
  for (int64_t p = 0; const Variable& parameter : cases.parameters.variables) {
    const std::string units = parameter.attributes.value("units", "");
    words.push_back(fmt::format("{} = {:.5g}{}{}", parameter.name, as_number(cases.parameters.values[c][p++]),
                                units.empty() ? "" : " ", units));
  }
  return words.empty() ? "" : fmt::format("This case has {}.", fmt::join(words, ", "));
}

// Predicts each case once, for whichever targets show it.
class Gallery {
 public:
  Gallery(const SteadyModel& model, const Schema& schema, const Cases& cases, std::vector<Sketch>& sketches)
      : model_(model), schema_(schema), cases_(cases), sketches_(sketches) {}

  [[nodiscard]] int64_t most_cases() const {
    int64_t points = 1;
    for (const Case& one : cases_.cases) points = std::max(points, one.domain.points.size(0));
    // A shape of its own takes as much room as its fields.
    const bool shared = cases_.cases.front().domain.points.is_same(cases_.cases.back().domain.points);
    return std::clamp<int64_t>(room() / (std::min(points, most_points()) * (shared ? 1 : 2)), 1, kMostCases);
  }

  Sheet sheet(int64_t c, int64_t v) {
    if (!sheets_.contains(c)) sheets_[c] = sheets_of(c);
    return sheets_[c][v];
  }

 private:
  [[nodiscard]] int64_t room() const { return kMostMapped / schema_.targets.count(); }
  [[nodiscard]] int64_t most_points() const { return std::clamp<int64_t>(room() / 6, 400, kMostPoints); }

  std::vector<Sheet> sheets_of(int64_t c) {
    Cases alone{cases_.source, cases_.fields, cases_.parameters, {cases_.cases[c]}};
    if (alone.parameters.values.defined()) alone.parameters.values = alone.parameters.values.narrow(0, c, 1);
    const Domain& domain = alone.cases[0].domain;
    if (!domain.points.is_same(last_points_)) sketches_.push_back(Sketch::of(domain, most_points()));
    last_points_ = domain.points;
    const Tensor rows = sketches_.back().rows;
    Observer silent;
    const Tensor truth = schema_.targets.scaling.restored(rows_at(schema_.scaled(alone, 0, true).targets, rows)).t();
    // Each target's values, and then its spread.
    const Tensor predicted = rows_at(model_.predict(alone, {std::nullopt, {}}, silent).cases[0].values, rows).t();
    std::vector<Sheet> sheets;
    for (int64_t v = 0; v < truth.size(0); ++v) {
      sheets.push_back(Sheet::comparing(sketches_.size() - 1, truth.narrow(0, v, 1), predicted.narrow(0, 2 * v, 1),
                                        predicted.narrow(0, 2 * v + 1, 1)));
    }
    return sheets;
  }

  const SteadyModel& model_;
  const Schema& schema_;
  const Cases& cases_;
  std::vector<Sketch>& sketches_;
  Tensor last_points_;
  std::map<int64_t, std::vector<Sheet>> sheets_;
};

}  // namespace

Findings findings_of(const SteadyModel& model, const SteadyParts& parts, const Cases& cases, const Marks& marks,
                     const Json& result) {
  Findings findings;
  Gallery gallery(model, parts.survey.schema, cases, findings.sketches);
  for (int64_t v = 0; const std::string& name : model.targets()) {
    // A target that is 0 everywhere has no relative error.
    const Tensor own = marks.errors.select(3, v);
    const bool relative = count_true(~own.select(1, 0).isnan()) > 0;
    const Tensor errors = relative ? own.select(1, 0) : own.select(1, 2).sqrt();
    const Tensor covered = marks.covered.select(2, v);
    Items items{"case",
                names_of(cases.cases),
                errors.select(1, parts.choice[v].item<int64_t>()),
                {},
                {{"coverage", covered.select(1, kInterval90)}, {"outside", marks.outside}}};
    for (int64_t m = 0; m < errors.size(1); ++m) items.methods[kMethodNames.at(m)] = errors.select(1, m);
    const Json& method = result.at("method").at(name);
    Finding& finding = findings.all.emplace_back(Json{{"variable", name},
                                                      {"units", result.at("units").at(name)},
                                                      {"task", ""},
                                                      {"measure", relative ? "relative_l2" : "rmse"},
                                                      {"model", method},
                                                      {"answers", Json::array({method})},
                                                      {"scores", result.at("scores").at(name)},
                                                      {"calibration", calibration_of(covered.nanmean(0))},
                                                      {"items", items.ranked()}});
    for (const Items::Pick& pick : items.picks(gallery.most_cases())) {
      finding.exhibits.push_back(
          {pick.title, parameters_text(cases, pick.item), {""}, gallery.sheet(pick.item, v), {}, pick.typical});
    }
    ++v;
  }
  return findings;
}

}  // namespace fieldcast::steady
