#include "jobs/steady/lessons.h"

#include <algorithm>

#include "base/parallel.h"
#include "jobs/field_settings.h"
#include "train/batches.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostTableBytes = int64_t{1} << 30;
constexpr int64_t kMostValidationCases = 64;
constexpr int64_t kValidationPoints = 1024;
constexpr double kLeastSize = 0.01;  // of the usual squared norm; smaller solutions weigh no more than this one

// Rows that a problem keeps: no more than memory allows, nor than the budget could ever draw.
int64_t table_length(const Workload& work, int64_t row_bytes) {
  int64_t longest = work.survey.reference.sites.size(0);
  if (work.survey.reference.meshing == Meshing::kFree) {
    longest = std::ranges::max(work.problems, {}, [](const Problem& one) {
                return one.specimen.unit.size(0);
              }).specimen.unit.size(0);
  }
  // Making the table should take no more than a tenth of the budget.
  const double rows_per_second = work.survey.reference.meshing == Meshing::kFree ? 1.5e4 : 2e5;
  const double rows = std::min(static_cast<double>(kMostTableBytes) / static_cast<double>(row_bytes),
                               work.core_seconds * rows_per_second);
  return std::min(longest, std::max<int64_t>(256, static_cast<int64_t>(rows) / std::ssize(work.problems)));
}

// [problems, targets]: these make the loss the squared relative error, about 1 for the usual case.
Tensor case_weights(const Workload& work) {
  const Scaling& scaling = work.survey.schema.targets.scaling;
  const Tensor sizes =
      at::stack(collected(work.problems, at::arange(std::ssize(work.problems)), [&](const Problem& one) {
        return scaling.restored(one.specimen.targets).square().nanmean(0);
      }));
  const Tensor usual = std::get<0>(sizes.index_select(0, work.training).nanmedian(0));
  return (sizes / usual).clamp_min(kLeastSize).reciprocal().nan_to_num(1).clamp_min(1e-12).to(at::kFloat);
}

struct Rows {
  Tensor coordinates, features, departures;
};

Rows rows_for(const Workload& work, const Network& network, const Tensor& site_coordinates, int64_t index,
              int64_t length) {
  const Problem& problem = work.problems[index];
  const bool free = work.survey.reference.meshing == Meshing::kFree;
  const int64_t count = free ? problem.specimen.unit.size(0) : site_coordinates.size(0);
  const Tensor kept = count > length ? work.random["rows"][index].subset(length, count) : at::arange(count);
  if (free) {
    const Specimen own = problem.specimen.at(kept);
    return {network.features.coordinates(own.unit), network.features.at_points(work.survey, problem, own.unit),
            own.targets};
  }
  const Tensor departures =
      ((solution_of(problem) - network.base) / network.scale).masked_fill_(network.scale == 0, NAN);
  return {site_coordinates.index_select(0, kept), network.features.at_sites(problem).index_select(0, kept),
          departures.index_select(0, kept)};
}

}  // namespace

Lessons::Lessons(const Settings& settings, const Workload& work, const Network& network)
    : settings_(settings), work_(work), network_(network) {
  const int64_t count = std::ssize(work.problems);
  const int64_t columns = work.survey.reference.unit.size(1) + 2 * work.survey.schema.targets.count();
  length_ = table_length(work, 2 * network.features.gains.size(0) + 4 * columns + 8);
  features_ = at::zeros({count * length_, network.features.gains.size(0)}, at::kHalf);
  numbers_ = at::zeros({count * length_, columns}, at::kFloat);
  cumulative_ = at::empty({count * length_}, at::kDouble);
  weights_ = case_weights(work);
  const Tensor site_coordinates = network.features.coordinates(work.survey.reference.unit);
  const std::vector<Tensor> images = made_in_parallel<Tensor>(count, [&](int64_t c) {
    const Rows rows = rows_for(work, network, site_coordinates, c, length_);
    const int64_t own = rows.departures.size(0);
    features_.narrow(0, c * length_, own).copy_(rows.features.clamp(-1e3, 1e3));
    numbers_.narrow(0, c * length_, own)
        .copy_(at::cat({rows.coordinates, rows.departures.nan_to_num(0), ~rows.departures.isnan()}, 1));
    focus(c, columns_of(numbers_.narrow(0, c * length_, length_))[1]);
    return network.image_of(work.survey, work.problems[c]);
  });
  const std::vector<Tensor> codes =
      collected(work.problems, at::arange(count), [&](const Problem& one) { return network.code_of(one); });
  images_ = at::stack(images).to(work.device);
  codes_ = at::stack(codes).to(work.device);
  features_ = features_.to(work.device);
  numbers_ = numbers_.to(work.device);
}

std::vector<Tensor> Lessons::columns_of(const Tensor& numbers) const {
  const int64_t targets = network_.base.size(1);
  return numbers.split_with_sizes({numbers.size(-1) - 2 * targets, targets, targets}, -1);
}

void Lessons::focus(int64_t problem, const Tensor& errors) {
  const Tensor weights = columns_of(numbers_.narrow(0, problem * length_, length_))[2];
  const Tensor present = (weights > 0).cpu();
  const Tensor used = present.any(1);
  const Tensor sizes = (errors * present).norm(2, 1);
  const double share = settings_.number("field.focus");
  const Tensor chances = (1 - share + share * (sizes * used.sum() / sizes.sum()).nan_to_num(1)) * used + 1e-9;
  // A point that is drawn more often weighs less by as much.
  weights.copy_(present * weights_[problem] / chances.unsqueeze(1));
  const Tensor so_far = chances.cumsum(0, at::kDouble);
  cumulative_.narrow(0, problem * length_, length_).copy_(so_far / so_far[-1] + problem);
}

double Lessons::refocusing_flops() const {
  return flops_per_point(network_.field.shape()) * static_cast<double>(numbers_.size(0));
}

void Lessons::refocus() {
  const at::NoGradGuard no_grad;
  const Tensor sizes = at::stack(made_in_parallel<Tensor>(std::ssize(work_.problems), [&](int64_t c) {
    const at::TensorOptions there = numbers_.options().dtype(at::kLong);
    const auto [some, targets] =
        sample(at::full({1}, c, there), at::arange(c * length_, (c + 1) * length_, there).unsqueeze(0));
    const Tensor present = (targets.weights[0] > 0).cpu();
    const Tensor errors = (network_.decode(some) - targets.values)[0].cpu() * present;
    focus(c, errors);
    return (errors.square().sum(0) / present.sum(0) * weights_[c]).sqrt();
  }));
  // Dividing by each case's error turns the loss from the mean square of the relative errors into their mean.
  const Tensor factors = (std::get<0>(sizes.nanmedian(0)) / sizes).nan_to_num(1).clamp(0.1, 3);
  factors.index_fill_(0, work_.with_images(work_.validation), 1);
  columns_of(numbers_.view({sizes.size(0), length_, -1}))[2].mul_(factors.unsqueeze(1).to(work_.device));
}

Tensor Lessons::rows_of(const Tensor& problems, const Tensor& shares) const {
  // One row from each of n equal shares of the chances.
  const int64_t count = shares.size(1);
  const Tensor levels = (at::arange(count, at::kDouble) + shares.clamp(1e-3, 1 - 1e-3)) / count + problems.unsqueeze(1);
  return at::searchsorted(cumulative_, levels);
}

std::pair<Sample, ops::Targets> Lessons::sample(const Tensor& problems, const Tensor& rows) const {
  const std::vector<Tensor> parts = columns_of(rows_at(numbers_, rows));
  return {{codes_.index_select(0, problems), images_.index_select(0, problems), parts[0],
           rows_at(features_, rows).to(at::kFloat)},
          {parts[1], parts[2]}};
}

Stage Lessons::stage(const std::string& name, const Tensor& problems, double rate_factor) const {
  std::vector<Group> groups = field_groups(settings_, network_.field);
  groups.push_back({{}, settings_.number("map.rate")});
  add_prefixed(groups.back().parameters, "encoder.", network_.encoder);
  if (network_.lattice) add_prefixed(groups.back().parameters, "lattice.", network_.lattice->weights());
  const double decay = settings_.number(network_.lattice ? "lattice.decay" : "field.decay");
  for (Group& group : groups) {
    // Every weight shrinks alike in a step, whatever its rate.
    group.decay = group.rate > 0 ? decay * settings_.number("field.rate") / group.rate : 0;
    group.rate *= rate_factor;
  }
  const int64_t size = settings_.integer("field.batch");
  // Repeated, so that few cases still make whole batches.
  Batches batches(problems.repeat(size), size, work_.random[name]["order"]);
  const int64_t points = std::min(settings_.integer("field.points"), length_);
  Stage stage{.name = name,
              .groups = groups,
              .rule = Rule::kSoap,
              .schedule = Schedule::kLinear,
              .log_loss = true,
              .steps_per_epoch = std::max<int64_t>(1, problems.size(0) / size),
              .slice_by_thread = !network_.lattice};  // oneDNN's threads would wait for ever inside ours
  stage.draw = [this, batches, points](const Step& step) mutable {
    const Tensor chosen = batches.at_step(step.index);
    return Tensors{{"problems", chosen},
                   {"rows", rows_of(chosen, step.random.uniform({chosen.size(0), points}, 0.5) + 0.5)}};
  };
  stage.assemble = [this, points](const Tensors& draws) {
    return Batch{draws.at("problems").size(0), [this, draws, points](int64_t first, int64_t stop) {
                   const auto [some, targets] =
                       sample(draws.at("problems").slice(0, first, stop), draws.at("rows").slice(0, first, stop));
                   const int64_t count = (stop - first) * points;
                   return Loss{network_.squared_error(some, targets), static_cast<double>(count), count};
                 }};
  };
  stage.validate = [this] { return validation_error(); };
  return stage;
}

double Lessons::validation_error() const {
  const Tensor held = thinned(work_.validation, kMostValidationCases);
  const Tensor rows =
      rows_of(held, at::full({held.size(0), std::min(kValidationPoints, 2 * length_)}, 0.5, at::kFloat));
  const auto [some, targets] = sample(held.to(work_.device), rows.to(work_.device));
  return as_number(((network_.decode(some) - targets.values).square() * targets.weights).mean(1).sqrt().mean());
}

}  // namespace fieldcast::steady
