#include <mutex>

#include "base/check.h"
#include "base/parallel.h"
#include "base/scratch.h"
#include "base/stopping.h"
#include "data/neighbours.h"
#include "data/pieces.h"
#include "jobs/quantiles.h"
#include "jobs/steady/parts.h"

namespace fieldcast {
namespace {

constexpr size_t kMostCasesNamed = 10;
constexpr int64_t kPointsAtOnce = 1 << 17;
constexpr int64_t kPointsToCompare = 1 << 16;  // the methods at, for a whole case

// What the notes say of a case.
struct Remarks {
  std::vector<std::string> oddities;
  int64_t strays = 0;  // points outside the shape
  bool on_mesh = true;
};

// One case, solved at the sites and ready for any places.
class Solution {
 public:
  // `sample` [n, axes] is spread over all the `count` places that will be asked for; undefined for the case's own
  // points.
  Solution(const SteadyParts& parts, const Cases& given, int64_t index, std::vector<double> levels,
           const Tensor& sample, int64_t count)
      : parts_(parts),
        levels_(std::move(levels)),
        with_network_(count_true(parts.choice == +steady::kMarble) > 0),
        problem_(parts.survey.pose(parts.survey.schema.scaled(given, index, false))),
        oddities_(parts.oddities(given, index, problem_)) {
    if (!sample.defined() && problem_.placement.in_order) return;
    at_sites_ = parts.answer_at_sites(problem_, with_network_);
    sites_ = problem_.placement.sites;
    if (sample.defined()) own_ = parts.survey.schema.space.places(problem_.specimen.unit);
    sample_ = sample.defined() ? sample : thinned(problem_.specimen.unit, kPointsToCompare);
    count_ = sample.defined() ? count : problem_.specimen.unit.size(0);
  }

  // The values [Q, (2 + quantiles) · targets] in the user's units. The sums [2 · targets + 1] are of the squares of the
  // values and of the deviations, and of the strays.
  [[nodiscard]] Piece piece_at(const Tensor& unit) const {
    const steady::Answers answers = answers_at(unit);
    Tensor deviations = parts_.spread.deviations(answers.doubts(parts_.choice), overall_disagreement(unit));
    const Tensor stray = own_.sites().defined() ? strayness(unit) : at::zeros({1, 1});
    if (own_.sites().defined()) deviations = at::hypot(deviations, stray);
    const Scaling& scaling = parts_.survey.schema.targets.scaling;
    const Tensor answer = answers.of(parts_.choice);
    // The nearest case's solution is missing only where there is meant to be none.
    if (count_true(~(answer + deviations).isfinite() & ~answers.by_method[steady::kNearest].isnan()) > 0) {
      reject("the prediction for the case {} is not finite; check that its values are like the training data",
             problem_.specimen.name);
    }
    std::vector<Tensor> columns{scaling.restored(answer), deviations * scaling.spread};
    for (const double level : levels_)
      columns.push_back(scaling.restored(answer + deviations * parts_.spread.reach(level)));
    return {{at::stack(columns, 2).flatten(1)},
            at::cat({columns[0].square().nansum(0), columns[1].square().nansum(0),
                     (stray > 0).sum(0, false, at::kDouble)})};
  }

  // The same at all the places, or with none at the case's own points.
  [[nodiscard]] Piece at_all(Tensor unit, Observer& observer) const {
    // An observer belongs to the caller's thread.
    const auto poll = [&] {
      if (at::get_thread_num() == 0) stop_if_asked(observer);
    };
    poll();
    if (!unit.defined()) unit = problem_.specimen.unit;
    if (!at_sites_.defined()) return piece_at(unit);
    std::vector<Tensor> values;
    Tensor sums;
    for (const Tensor& block : unit.split(block_size(kPointsAtOnce))) {
      poll();
      const Piece piece = piece_at(block);
      values.push_back(piece.values[0]);
      sums = sums.defined() ? sums + piece.sums : piece.sums;
    }
    return {{at::cat(values)}, sums};
  }

  // From the sums over all the places. Fills `parameters` [targets + 1].
  [[nodiscard]] Remarks settle(const Tensor& sums, const Tensor& parameters) const {
    const Tensor squares = sums.slice(0, 0, -1).view({2, -1});
    parameters.slice(0, 0, -1).copy_((squares[1] / squares[0]).sqrt().nan_to_num(0));
    parameters[-1].fill_(oddities_.empty() ? 0 : 1);
    return {oddities_, std::llround(as_number(sums[-1])), problem_.placement.on_mesh};
  }

 private:
  [[nodiscard]] steady::Answers answers_at(const Tensor& unit) const {
    if (!at_sites_.defined()) return parts_.answer(problem_, unit, with_network_);
    const auto to_points = steady::Stencil::between(sites_, parts_.survey.schema.space.places(unit));
    return parts_.carried(problem_, at_sites_, to_points, unit, with_network_);
  }

  // [targets]. Undefined where these points are the whole sample, or all the sites, and so tell it themselves.
  [[nodiscard]] Tensor overall_disagreement(const Tensor& unit) const {
    if (!at_sites_.defined() || (unit.size(0) == count_ && count_ <= kPointsToCompare)) return {};
    std::call_once(compared_,
                   [&] { disagreement_ = answers_at(sample_).doubts(parts_.choice).disagreement.square().nanmean(0); });
    return disagreement_;
  }

  // [Q, 1]: 0 inside the shape, and rising to 1 over a few spacings outside it.
  [[nodiscard]] Tensor strayness(const Tensor& unit) const {
    const Tensor places = parts_.survey.schema.space.places(unit);
    const Tensor beyond =
        (nearest(own_, places, 1).distances.flatten() / steady::spacing_at(own_, places) - 1).nan_to_num(0).relu();
    return (1 - (beyond / -4).exp()).unsqueeze(1).to(at::kFloat);
  }

  const SteadyParts& parts_;
  std::vector<double> levels_;
  bool with_network_;
  steady::Problem problem_;
  std::vector<std::string> oddities_;
  Tensor at_sites_;  // undefined for a case's own points that are the sites, which need no carrying
  SearchTree sites_, own_;
  Tensor sample_;
  int64_t count_ = 0;
  mutable std::once_flag compared_;
  mutable Tensor disagreement_;
};

// A companion of a target, such as its deviation.
Variable beside(const Variable& target, const std::string& suffix, const std::string& meaning) {
  Variable made{target.name + "_" + suffix, target.attributes};
  made.attributes.erase("standard_name");
  made.attributes["long_name"] = meaning + " of " + target.name;
  return made;
}

// With all but the values.
Cases empty_result(const SteadyParts& parts, const Cases& given, const SteadyRequest& request) {
  const std::vector<double>& levels = request.quantiles;
  const std::vector<std::string> names = quantile_names(levels);
  Cases result{given.source};
  for (const Variable& target : parts.survey.schema.targets.variables) {
    result.fields.insert(result.fields.end(), {target, beside(target, "std", "expected error")});
    for (size_t q = 0; q < names.size(); ++q)
      result.fields.push_back(beside(target, names[q], fmt::format("{:g} quantile", levels[q])));
    result.parameters.variables.push_back(
        {target.name + "_error", {{"long_name", "expected relative L2 error of " + target.name}}});
  }
  result.parameters.variables.push_back({"outside_range", {{"long_name", "1 if the case is unlike those of the fit"}}});
  result.parameters.values = at::empty({given.count(), std::ssize(result.parameters.variables)}, at::kDouble);
  const Space& space = parts.survey.schema.space;
  const Domain places = request.places ? space.placed(*request.places, "the places") : Domain();
  if (request.places) std::ignore = space.to_unit(corners_of(places), "the places");
  for (const Case& one : given.cases) {
    Domain& domain =
        result.cases.emplace_back(one.name, request.places ? places : space.placed(one.domain, given.source)).domain;
    if (domain.points.is_same(parts.own_domain.points))
      domain.points = domain.points.clone();  // the model's stay its own
  }
  return result;
}

void tell(const Cases& given, const std::vector<Remarks>& remarks, Observer& observer) {
  size_t odd = 0;
  int64_t strays = 0;
  int64_t remeshed = 0;
  for (size_t c = 0; c < remarks.size(); ++c) {
    strays += remarks[c].strays;
    remeshed += remarks[c].on_mesh ? 0 : 1;
    if (remarks[c].oddities.empty() || ++odd > kMostCasesNamed) continue;
    observer.note(steady::warning_about(given.cases[c].name, remarks[c].oddities));
  }
  if (odd > kMostCasesNamed)
    observer.note(fmt::format("so are {} more cases; outside_range marks them all", odd - kMostCasesNamed));
  if (strays > 0)
    observer.note(fmt::format("{} of the places lie outside their case's shape, so their spread is wide", strays));
  if (remeshed > 0)
    observer.note(
        fmt::format("{} case(s) are not on the fit's mesh, so their values are interpolated from it", remeshed));
}

// Makes any block of a prediction at places that all the cases share.
struct Predictor {
  std::shared_ptr<const SteadyParts> parts;
  Cases cases;
  Domain places;
  std::vector<double> levels;
  Tensor sample, parameters;
  std::vector<Remarks> remarks;
};

Section section_of(const std::shared_ptr<Predictor>& predictor, IndexRange cases) {
  const auto solutions = made_in_parallel<std::shared_ptr<const Solution>>(cases.size(), [&](int64_t c) {
    return std::make_shared<Solution>(*predictor->parts, predictor->cases, cases.first + c, predictor->levels,
                                      predictor->sample, predictor->places.points.size(0));
  });
  const auto piece = [predictor, solutions](IndexRange range) {
    const Tensor unit =
        predictor->parts->survey.schema.space.to_unit(points_in(predictor->places, range), "the places");
    std::vector<Tensor> values;
    std::vector<Tensor> sums;
    for (const Piece& own :
         made_in_parallel<Piece>(std::ssize(solutions), [&](int64_t c) { return solutions[c]->piece_at(unit); })) {
      values.push_back(own.values[0]);
      sums.push_back(own.sums);
    }
    return Piece{at::stack(values).unbind(2), at::stack(sums)};
  };
  const auto settle = [predictor, solutions, cases](const Tensor& sums) {
    for (int64_t c = cases.first; c < cases.stop; ++c)
      predictor->remarks[c] = solutions[c - cases.first]->settle(sums[c - cases.first], predictor->parameters[c]);
  };
  return {piece, settle};
}

}  // namespace

Cases SteadyModel::predict(const Cases& given, const SteadyRequest& request, Observer& observer) const {
  const Cases cases = parts_->on_own_points(given);
  Cases result = empty_result(*parts_, cases, request);
  const Tensor unit = request.places ? parts_->survey.schema.to_unit(*request.places, "the places") : Tensor();
  const Tensor sample = request.places ? thinned(unit, kPointsToCompare) : unit;
  const auto remarks = made_in_parallel<Remarks>(cases.count(), [&](int64_t c) {
    const Solution solution(*parts_, cases, c, request.quantiles, sample, request.places ? unit.size(0) : 0);
    const Piece all = solution.at_all(unit, observer);
    result.cases[c].values = all.values[0];
    return solution.settle(all.sums, result.parameters.values[c]);
  });
  tell(cases, remarks, observer);
  return result;
}

BlockedDataset SteadyModel::predict_in_blocks(const Cases& given, const SteadyRequest& request,
                                              Observer& observer) const {
  TORCH_CHECK(request.places && !request.places->rows.defined(), "predict_in_blocks: needs places with none left out");
  const Cases cases = parts_->on_own_points(given);
  Cases result = empty_result(*parts_, cases, request);
  const Domain places = result.cases.at(0).domain;
  const int64_t points = places.points.size(0);
  for (Case& one : result.cases) one.values = pending({points, std::ssize(result.fields)}, at::kDouble);
  const Tensor sample =
      parts_->survey.schema.space.to_unit({places.axes, thinned(places.points, kPointsToCompare)}, "the places");
  const auto predictor = std::make_shared<Predictor>(parts_, cases, places, request.quantiles, sample,
                                                     result.parameters.values, std::vector<Remarks>(cases.count()));
  return {
      .outline = to_dataset(result),
      .items = cases.count(),
      .points = points,
      .items_at_once = std::max<int64_t>(1, kPointsAtOnce / std::max(points, parts_->survey.reference.sites.size(0))),
      .points_at_once = block_size(kPointsAtOnce),
      .section = [predictor](IndexRange some) { return section_of(predictor, some); },
      .conclude = [predictor, &observer] { tell(predictor->cases, predictor->remarks, observer); },
      .observer = &observer};
}

}  // namespace fieldcast
