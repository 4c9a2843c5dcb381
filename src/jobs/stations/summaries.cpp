#include "jobs/stations/summaries.h"

#include <ATen/Parallel.h>

#include "base/check.h"
#include "base/stopping.h"
#include "jobs/quantiles.h"
#include "jobs/stations/directions.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kSummariesAtOnce = 2048;

std::vector<std::string> column_names(const Survey& survey, const StationsRequest& request) {
  survey.check_lead(request.lead);
  std::vector<std::string> names{"mean", "std"};
  std::ranges::move(quantile_names(request.quantiles), std::back_inserter(names));
  for (const auto& [variable, threshold] : request.thresholds) {
    if (is_direction(survey.variables[survey.index_of(variable, "--exceed")]))
      reject("--exceed names {}, and a direction exceeds nothing; ask for --quantiles", variable);
  }
  if (!request.thresholds.empty()) names.emplace_back("exceeds");
  return names;
}

// Writes `to` [columns, N] in the user's units.
void summarise_some(const Distributions& predicted, const Survey& survey, int64_t v, const StationsRequest& request,
                    const Tensor& to) {
  const Traits& traits = survey.traits[v];
  const Tensor scaled = at::cat({predicted.means.unsqueeze(1), predicted.at_levels(request.quantiles)}, 1).t();
  // What sits on a bound gets the bound itself, not its rounded image.
  Tensor values = (scaled.to(at::kDouble) * traits.scale + traits.mean).clamp(traits.least, traits.most);
  values = values.masked_fill(scaled <= predicted.least, traits.never_negative ? 0 : traits.least)
               .masked_fill(scaled >= predicted.most, traits.most);
  to[0].copy_(values[0]);
  to[1].copy_(predicted.deviations() * traits.scale);
  to.narrow(0, 2, std::ssize(request.quantiles)).copy_(values.slice(0, 1));
  if (request.thresholds.empty()) return;
  const auto threshold = request.thresholds.find(survey.variables[v].name);
  if (threshold == request.thresholds.end()) {
    to[-1].fill_(NAN);
  } else {
    to[-1].copy_(predicted.chances_above((threshold->second - traits.mean) / traits.scale));
  }
}

}  // namespace

Summariser::Summariser(std::shared_ptr<const StationsParts> parts, const Readings& given, StationsRequest request,
                       Observer& observer)
    : parts_(std::move(parts)),
      request_(std::move(request)),
      columns_(column_names(survey(), request_)),
      record_(survey(), screened(survey(), matched(survey(), given, observer), observer)),
      observer_(observer) {}

bool Summariser::any_blind(const Tensor& times) const {
  return std::ranges::any_of(times.split(kAnswersAtOnce), [&](const Tensor& some) {
    const Tensor own = survey().cadence.own_times(std::get<0>(at::_unique(some)));
    return count_true(leads_of(survey(), record_, own, own - request_.lead) < 0) > 0;
  });
}

Summaries Summariser::summarise(const Questions& questions, const std::vector<int64_t>& variables,
                                at::ScalarType type) const {
  const StationsParts& parts = *parts_;
  const Survey& survey = parts.survey;
  const int64_t count = questions.site.numel();
  const Summaries all{at::empty({std::ssize(variables), std::ssize(columns_), count}, type),
                      at::empty({count}, at::kBool)};
  const int64_t block = kAnswersAtOnce / std::ssize(variables) + 1;
  for (int64_t first = 0; first < count; first += block) {
    stop_if_asked(observer_);
    const auto part = [&](const Tensor& column) { return column.slice(-1, first, first + block); };
    const Answers answers =
        answer(parts, record_, {questions.sites, part(questions.site), part(questions.time), part(questions.cutoff)},
               variables);
    part(all.blind).copy_(answers.leads < 0);
    for (int64_t w = 0; w < std::ssize(variables); ++w) {
      const Tensor to = part(all.values[w]);
      if (is_direction(survey.variables[variables[w]])) {
        const Tensor summary = Bearings::of(parts, answers, w, answers.chosen(parts, w)).summary(request_.quantiles);
        to.fill_(NAN).narrow(0, 0, summary.size(0)).copy_(summary);
        continue;
      }
      const Distributions predicted = answers.by(parts, w, answers.chosen(parts, w));
      at::parallel_for(0, (to.size(1) + kSummariesAtOnce - 1) / kSummariesAtOnce, 1, [&](int64_t begin, int64_t end) {
        for (int64_t at = begin * kSummariesAtOnce; at < end * kSummariesAtOnce; at += kSummariesAtOnce) {
          summarise_some(predicted.slice(at, at + kSummariesAtOnce), survey, variables[w], request_,
                         to.slice(1, at, at + kSummariesAtOnce));
        }
      });
    }
  }
  TORCH_CHECK(count_true(all.values.slice(1, 0, 2).isnan()) == 0, "the model gave NaN for some of the predictions");
  return all;
}

Tensor limits_of(const Survey& survey, const Tensor& positions, const Tensor& blind) {
  const Tensor chart = survey.geometry.to_chart(positions, at::zeros({2}, at::kDouble));
  const Tensor box = at::tensor(at::ArrayRef<double>(survey.geometry.box), at::kDouble).view({2, 2});
  return at::stack({blind.sum(), ((chart < box[0] - 0.3) | (chart > box[1] + 0.3)).any(1).sum()});
}

void note_limits(const Tensor& limits, Observer& observer) {
  if (const auto blind = limits[0].item<int64_t>(); blind > 0) {
    observer.note(fmt::format(
        "{} place(s) and time(s) have no reading within the horizon before them, and get the climatology", blind));
  }
  if (const auto far = limits[1].item<int64_t>(); far > 0) {
    observer.note(fmt::format(
        "{} place(s) lie far outside the stations that the model was fitted on, where it can only guess", far));
  }
}

}  // namespace fieldcast::stations
