#include "jobs/dynamics/symmetry.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/check.h"
#include "baselines/kernel_ridge.h"
#include "data/neighbours.h"
#include "jobs/dynamics/long_waves.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kShifts = 32;
constexpr int64_t kMostShiftedFrames = 1 << 21;
constexpr double kFlopsToEncodeValue = 256;
constexpr int64_t kProbeModes = 60;
constexpr int64_t kFewestProbeSteps = 8;
constexpr double kLargestKrigingError = 0.01;  // of the variance; beyond it a shifted frame is mostly guesswork
constexpr double kTolerance = 1.5;             // on the ratio of errors, which few validation frames make noisy
constexpr double kNegligible = 1e-3;           // of the change in one step
constexpr double kWeakestProbe = 0.3;          // of that change; a model that learned little would pass any shift

// Whole-number directions over the periodic axes, one of each opposite pair, the plainest first.
std::vector<Tensor> candidate_directions(const Space& space) {
  std::vector<std::vector<double>> directions{{}};
  for (const SpaceAxis& axis : space.axes) {
    std::vector<std::vector<double>> longer;
    for (const auto& direction : directions) {
      const bool leading = std::ranges::count(direction, 0.) == std::ssize(direction);
      for (const double entry : {0., 1., -1.}) {
        if (entry != 0 && (!axis.periodic || (leading && entry < 0))) continue;
        longer.emplace_back(direction).push_back(entry);
      }
    }
    directions = longer;
  }
  directions.erase(directions.begin());
  std::ranges::stable_sort(directions, std::greater(),
                           [](const auto& entries) { return std::ranges::count(entries, 0.); });
  std::vector<Tensor> tensors(directions.size());
  std::ranges::transform(directions, tensors.begin(),
                         [](const auto& entries) { return at::tensor(entries, at::kDouble); });
  return tensors;
}

Tensor shifted_places(const Survey& survey, const Tensor& offset) {
  return survey.space.places(survey.sites.unit + offset);
}

Tensor shift_map(const Survey& survey, const Tensor& offset) {
  return survey.kriging.map(survey.sites.places, shifted_places(survey, offset));
}

// How many equal shifts to make of one period. On a grid, whole cells need no interpolation and lose nothing.
int64_t shift_count(const Workload& work, const Tensor& direction) {
  const Survey& survey = work.survey;
  const Tensor some = thinned(survey.sites.unit, 64);
  for (const int64_t count : {32, 36, 30, 28, 25, 24, 40, 27, 20, 18, 16}) {
    const Tensor moved = survey.space.places(some + direction / count);
    if (as_number(nearest(survey.sites.places, moved, 1).distances.max()) < kSamePlace) return count;
  }
  return work.affordable(0.02, 2e6 * static_cast<double>(survey.sites.count()), 8, kShifts);
}

// Each shift needs the codes of all the frames. Where that is dear, the frames themselves are plenty.
int64_t affordable_shifts(const Workload& work) {
  const auto values = static_cast<double>(count_true(work.present()) * work.frames.frame_size());
  return work.affordable(0.1, kFlopsToEncodeValue * values, 0, kMostShiftedFrames / work.frames.count());
}

// A quick model of one step, in long waves: shifting a frame moves nothing into or out of those.
class Probe {
 public:
  explicit Probe(const Workload& work)
      : work_(work),
        training_(thinned(window_starts(work.split.training, 2), work.affordable(0.002, 5e7, 500, 1500))),
        validation_(thinned(window_starts(work.split.validation, 2), 400)),
        basis_(LongWaves::fit(work.survey, kProbeModes).basis) {}

  [[nodiscard]] std::vector<Tensor> passing(const std::vector<Tensor>& directions) const {
    if (validation_.size(0) < kFewestProbeSteps || !basis_.modes.defined()) return {};
    const Examples learned = steps(training_, {});
    const double variance = as_number(learned.inputs.var(0).sum());
    if (work_.survey.kriging.error > kLargestKrigingError * variance) return {};
    // With the drives, since a forcing that acts at one place would otherwise look like noise that any shift keeps.
    const auto drives = [&](const Tensor& firsts) { return rows_at(work_.drives, firsts.unsqueeze(1)); };
    const Autoregression linear =
        Autoregression::fit({learned.inputs.unsqueeze(1), learned.outputs.unsqueeze(1), drives(training_)},
                            basis_.rank(), 1e-6, {work_.drives.size(1)});
    const auto beyond_linear = [&](const Examples& pairs, const Tensor& firsts) {
      return Examples{pairs.inputs,
                      pairs.outputs - linear.forecast(pairs.inputs.unsqueeze(1), {1}, drives(firsts)).squeeze(1)};
    };
    const Examples held = steps(validation_, {});
    const KernelRidge model(beyond_linear(learned, training_), beyond_linear(held, validation_));
    const double plain = model.error_on(beyond_linear(held, validation_));
    const double change = as_number((held.outputs - held.inputs).square().sum(1).mean());
    if (plain > kWeakestProbe * std::min(change, variance)) return {};
    const double allowed = kTolerance * plain + kNegligible * change + work_.survey.kriging.error;

    std::vector<Tensor> passed;
    for (const Tensor& direction : directions) {
      std::vector<Tensor> with_it = passed;
      with_it.push_back(direction);
      if (at::linalg_matrix_rank(at::stack(with_it), 1e-6).item<int64_t>() < std::ssize(with_it)) continue;
      // Odd multiples of the smallest shift, so that a symmetry of half or a quarter of the period does not pass.
      const int64_t count = shift_count(work_, direction);
      const auto passes = [&](int64_t multiple) {
        const Tensor map = shift_map(work_.survey, direction * multiple / count);
        return model.error_on(beyond_linear(steps(validation_, map), validation_)) <= allowed;
      };
      if (std::ranges::all_of(std::array<int64_t, 3>{(count / 10) | 1, (count / 4) | 1, (count * 2 / 5) | 1}, passes))
        passed = with_it;
    }
    return passed;
  }

 private:
  // The codes before and after the steps that begin at `firsts`, under a shift if there is one.
  [[nodiscard]] Examples steps(const Tensor& firsts, const Tensor& map) const {
    const auto codes = [&](const Tensor& chosen) {
      std::vector<Tensor> blocks;
      for (const Tensor& block : in_blocks(chosen, work_.frames.frame_size())) {
        const Tensor values = work_.frames.read(block);
        blocks.push_back(basis_.encode((map.defined() ? mapped(map, values) : values).flatten(1)));
      }
      return at::cat(blocks);
    };
    return {codes(firsts), codes(firsts + 1)};
  }

  const Workload& work_;

  Tensor training_, validation_;
  Components basis_;
};

std::string describe(const Space& space, const Tensor& direction) {
  std::string text;
  for (int64_t a = 0; a < direction.size(0); ++a) {
    const double entry = as_number(direction[a]);
    if (entry != 0) text += (text.empty() ? "" : (entry > 0 ? "+" : "-")) + space.axes[a].name;
  }
  return text;
}

}  // namespace

Symmetry Symmetry::none(const Workload& work) {
  return {at::zeros({1, work.survey.sites.unit.size(1)}, at::kDouble), {}};
}

Symmetry Symmetry::find(const Workload& work, Observer& observer) {
  const std::vector<Tensor> candidates = candidate_directions(work.survey.space);
  const int64_t most = affordable_shifts(work);
  if (candidates.empty() || most < 2 || work.has_gaps || work.survey.mask.defined()) return none(work);
  const std::vector<Tensor> directions = Probe(work).passing(candidates);
  if (directions.empty()) return none(work);

  // The multiples of one generator form a group. Unequal factors spread them over all the directions.
  constexpr std::array kFactors{1, 7, 11};
  Tensor generator = at::zeros_like(directions[0]);
  std::vector<std::string> names;
  for (const Tensor& direction : directions) {
    generator = generator + direction * kFactors.at(names.size());
    names.push_back(describe(work.survey.space, direction));
  }
  // A divisor keeps the shifts at whole cells.
  const int64_t finest = shift_count(work, generator);
  int64_t count = std::min(finest, most);
  while (finest % count != 0) --count;
  if (count < 2) return none(work);
  Symmetry symmetry{(at::arange(count, at::kDouble).unsqueeze(1) * generator / count).remainder(1), {}};
  for (const Tensor& offset : symmetry.offsets.unbind()) symmetry.maps.push_back(shift_map(work.survey, offset));
  observer.note(
      fmt::format("the dynamics look the same after a shift along {}, so the network also learns from {} "
                  "shifted copies (symmetry=false stops this)",
                  fmt::join(names, " and "), count - 1));
  return symmetry;
}

Tensor Symmetry::averaged(const Tensor& patterns) const {
  if (maps.empty()) return patterns;
  const Tensor sum = at::zeros_like(patterns);
  for (const Tensor& map : maps) sum.add_(mapped(map, patterns));
  return sum / count();
}

}  // namespace fieldcast::dynamics
