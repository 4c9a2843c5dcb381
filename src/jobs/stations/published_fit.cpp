#include "jobs/stations/published_fit.h"

#include "base/check.h"
#include "train/batches.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kMostValidationSamples = 48;
constexpr int64_t kValidationQueries = 1024;
constexpr double kHiddenShare = 0.2;

class Teacher {
 public:
  Teacher(const Published& published, const Survey& survey, const Record& record, const Targets* targets,
          const Settings& settings)
      : published_(published), survey_(survey), record_(record), targets_(targets), settings_(settings) {}

  // Samples `first` to `stop`, with at most `most` queries each. The `anchors` are the times of training's scenes, but
  // of validation's targets, so that no lead carries those beyond the data.
  [[nodiscard]] Loss loss(const Tensor& anchors, const Random& random, int64_t first, int64_t stop, int64_t most,
                          bool validating) const {
    const Places& all = targets_ != nullptr ? targets_->places() : record_.sites;
    const int64_t queries = most > 0 ? std::min(most, all.count()) : all.count();
    const int64_t stride = settings_.integer("lead_stride");

    const Tensor leads = random["leads"].integers(stop, survey_.horizon / stride + 1).slice(0, first) * stride;
    const Tensor moments = anchors.slice(0, first, stop) - leads * (validating ? record_.step : 0);
    const Tensor times = moments + leads * record_.step;
    const Tensor inputs = record_.scenes(moments).values;
    std::vector<Tensor> chosen;
    for (int64_t b = first; b < stop; ++b) {
      chosen.push_back(random[b]["queries"].subset(queries, all.count()));
      hide(inputs[b - first], random[b], targets_ == nullptr && as_number(leads[b - first]) == 0);
    }
    const Tensor points = at::stack(chosen);
    Tensor truth = targets_ != nullptr
                       ? targets_->read(times, points)
                       : record_.during(record_.values, points.flatten(), times.repeat_interleave(queries))
                             .view({stop - first, queries, -1});
    truth = truth.masked_fill(((times > survey_.last_time) & !validating).view({-1, 1, 1}), NAN) * z_factors(survey_);

    // Each sample's mean squared error of each variable; their sum, or their mean.
    Tensor weights = truth.isfinite() / truth.isfinite().sum(1, true).clamp_min(1);
    const Tensor present = truth.isfinite().any(1).sum(1);
    if (settings_.text("train.loss") == "mean") weights = weights / present.clamp_min(1).view({-1, 1, 1});
    const Tensor scores = published_.decode(survey_, published_.encode(survey_, inputs, record_.sites),
                                            all.select(points.flatten()), leads);
    const Tensor squares = (scores - truth.nan_to_num().to(scores.device())).square();
    return {(squares * weights.to(scores.device())).sum(), static_cast<double>(count_true(present)), points.numel()};
  }

 private:
  // At lead 0 the targets are the inputs, so some sites are hidden.
  void hide(const Tensor& inputs, const Random& random, bool sites) const {
    if (sites) inputs.masked_fill_(random["sites"].uniform({inputs.size(0), 1}, 0.5) + 0.5 < kHiddenShare, NAN);
    const auto variable = [&](const char* key) {
      return inputs.select(1, random[key].integers(1, inputs.size(1)).item<int64_t>());
    };
    if (inputs.size(1) > 1 && random.unit(0) < settings_.number("train.hide_variable")) variable("absent").fill_(NAN);
    if (random.unit(1) < settings_.number("train.noise")) {
      const int64_t v = random["noisy"].integers(1, inputs.size(1)).item<int64_t>();
      inputs.select(1, v).add_(random["noise"].normal({inputs.size(0)}) / z_factors(survey_)[v]);
    }
  }

  const Published& published_;
  const Survey& survey_;
  const Record& record_;
  const Targets* targets_;
  const Settings& settings_;
};

}  // namespace

Outcome train_published(const Published& published, const Survey& survey, const Record& record, const Targets* targets,
                        const Settings& settings, Budget budget, Trainer& trainer) {
  const Teacher teacher(published, survey, record, targets, settings);
  const int64_t size = std::max<int64_t>(settings.integer("train.batch"), 1);
  Batches batches(record.step_ends.masked_select(record.step_ends <= survey.last_time), size, Random(0)["order"]);
  const Tensor later =
      thinned(record.step_ends.masked_select(record.step_ends > survey.last_time), kMostValidationSamples);
  if (!budget.steps && !budget.deadline) {
    budget.steps = settings.integer("train.steps") > 0 ? settings.integer("train.steps")
                                                       : settings.integer("train.epochs") * batches.per_epoch();
  }
  const int64_t queries = settings.integer("train.queries");
  const Stage stage{
      .name = "omnifield",
      .groups = {{published.network.parameters(), settings.number("train.rate"), settings.number("train.decay")}},
      .schedule = Schedule::kCosine,
      .steps_per_epoch = batches.per_epoch(),
      .clip_norm = 1,
      .batch = [&](const Step& step) -> Batch {
        const Tensor origins = batches.at_step(step.index);
        return {origins.numel(), [&, origins, random = step.random](int64_t first, int64_t stop) {
                  return teacher.loss(origins, random, first, stop, queries, false);
                }};
      },
      .validate =
          [&] {
            // Short budgets validate on fewer samples, so that most of their time goes to training.
            const int64_t affordable = budget.steps ? *budget.steps * size / 40 + 2 : 2 * size + 8;
            const int64_t samples = std::min(later.numel(), affordable);
            const Loss loss =
                teacher.loss(thinned(later, samples), Random(0)["validation"], 0, samples, kValidationQueries, true);
            if (loss.count == 0)
              reject("the targets have no values at the held-back times, which are the readings' last");
            return as_number(loss.sum) / loss.count;
          }};
  return trainer.run(stage, budget);
}

}  // namespace fieldcast::stations
