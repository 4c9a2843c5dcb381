#include "jobs/stations/lessons.h"

#include <ATen/Parallel.h>

namespace fieldcast::stations {
namespace {

constexpr double kHiddenShare = 0.11;
constexpr int64_t kQueriesAtOnce = 1024;

// Hides and spoils parts of one scene, and picks its queries.
class Editor {
 public:
  Editor(const Survey& survey, const Record& record, const Scenes& scenes, int64_t scene, const Random& random)
      : survey_(survey),
        record_(record),
        time_(scenes.times.const_data_ptr<int64_t>()[scene]),
        random_(random),
        sites_(scenes.values.size(1)),
        variables_(survey.count()),
        anomalies_(scenes.anomalies.data_ptr<float>() + scene * sites_ * variables_ * kChannels),
        values_(scenes.values.data_ptr<float>() + scene * sites_ * variables_),
        doubts_(scenes.doubt.data_ptr<float>() + scene * sites_ * variables_) {}

  // Fills a scene's rows: sites and leads [Q], and weights and the climate's shifts [Q, V].
  void edit(const Hardships& hardships, std::span<int64_t> sites, int64_t* leads, float* weights, float* shifts) {
    std::vector<int64_t> order = to_vector<int64_t>(random_["order"].subset(sites_, sites_));
    const auto reading =
        std::ranges::stable_partition(order, [&](int64_t s) { return has(s, 0); }).begin() - order.begin();
    const auto alive = std::max<int64_t>(
        1,
        std::ranges::stable_partition(order, [&](int64_t s) { return has(s, kChannels - 1); }).begin() - order.begin());
    const int64_t count = std::min(alive, std::ssize(sites));
    const int64_t hidden = std::clamp<int64_t>(std::llround(kHiddenShare * static_cast<double>(reading)), 1,
                                               survey_.horizon == 0 ? count : (count + 1) / 2);
    const int64_t noisy = chance(hardships.noisy) ? below(variables_) : -1;
    for (int64_t q = 0; q < std::ssize(sites); ++q) {
      sites[q] = order[q % count];
      leads[q] = survey_.horizon == 0 || (q < hidden && chance(0.85)) ? 0 : some_lead();
      const double weight = q < hidden  ? 0.5 / static_cast<double>(hidden)
                            : q < count ? 0.5 / static_cast<double>(count - hidden)
                                        : 0;
      // Errors under heavy noise are many times the usual ones, and would drown them.
      for (int64_t v = 0; v < variables_; ++v)
        weights[q * variables_ + v] = static_cast<float>(v == noisy ? weight / 10 : weight);
      if (q < hidden) hide_query(sites[q]);
    }
    if (variables_ > 1 && chance(hardships.absent)) hide_variables();
    if (chance(hardships.sparse)) thin_out(std::span(order).subspan(hidden));
    if (noisy >= 0) add_noise(noisy);
    if (chance(hardships.sparse)) cut_past();
    if (chance(hardships.sparse)) forget_climate(sites.first(count), shifts);
  }

 private:
  double unit() { return random_.unit(draws_++); }
  bool chance(double probability) { return unit() < probability; }
  int64_t below(int64_t stop) { return static_cast<int64_t>(unit() * static_cast<double>(stop)); }
  float normal() { return static_cast<float>(2 * (unit() + unit() + unit()) - 3); }
  // Short leads are the most asked for, and have the most to learn.
  int64_t some_lead() {
    return chance(0.3) ? 1 + below(survey_.horizon)
                       : static_cast<int64_t>(std::pow(static_cast<double>(survey_.horizon + 1), unit() * unit()));
  }

  float* past(int64_t site, int64_t v) { return anomalies_ + (site * variables_ + v) * kChannels; }
  bool has(int64_t site, int64_t channel) {
    for (int64_t v = 0; v < variables_; ++v) {
      if (!std::isnan(past(site, v)[channel])) return true;
    }
    return false;
  }
  void hide(int64_t site, int64_t v) {
    std::fill_n(past(site, v), kChannels, NAN);
    values_[site * variables_ + v] = NAN;
  }
  // The longer windows must lose it too, or they would give it away.
  void hide_last_step(int64_t site, int64_t v) {
    if (std::isnan(past(site, v)[0])) return;
    std::array windows = kWindows;
    for (Series::Window& window : windows) window.first = std::max<int64_t>(window.first, 1);
    record_.anomalies.means(site * variables_ + v, time_, record_.step, windows, past(site, v));
    values_[site * variables_ + v] = NAN;
  }
  void hide_site(int64_t site) {
    for (int64_t v = 0; v < variables_; ++v) hide(site, v);
  }

  // Mostly a place with no station; sometimes a station with a gap, or without one of the variables.
  void hide_query(int64_t site) {
    const double kind = unit();
    if (kind < 0.7) return hide_site(site);
    const int64_t only = kind < 0.9 ? -1 : below(variables_);
    for (int64_t v = 0; v < variables_; ++v) {
      if (only < 0 && (kind < 0.82 || chance(0.5))) hide_last_step(site, v);
      if (only == v) hide(site, v);
    }
  }

  void hide_variables() {
    const int64_t first = below(variables_);
    const int64_t spared = (first + 1 + below(variables_ - 1)) % variables_;
    const double others = chance(0.3) ? unit() : 0;
    for (int64_t v = 0; v < variables_; ++v) {
      if (v == spared || (v != first && !chance(others))) continue;
      const bool only_late = chance(0.35);
      for (int64_t s = 0; s < sites_; ++s) only_late ? hide_last_step(s, v) : hide(s, v);
    }
  }

  void thin_out(std::span<const int64_t> sites) {
    const double share = 0.7 * unit();
    for (const int64_t site : sites) {
      if (chance(share)) hide_site(site);
    }
  }

  void add_noise(int64_t v) {
    const auto size = static_cast<float>((0.2 + 1.6 * unit()) * survey_.traits[v].spread / survey_.traits[v].scale);
    for (int64_t s = 0; s < sites_; ++s) {
      for (int64_t c = 0; c < kChannels; ++c) {
        const float noise = size * normal() / std::sqrt(static_cast<float>(kWindows[c].stop - kWindows[c].first));
        past(s, v)[c] += noise;
        if (c == 0) values_[s * variables_ + v] += noise;
      }
    }
  }

  // As when only the last step or two are given.
  void cut_past() {
    const bool two = chance(0.4);
    for (int64_t sensor = 0; sensor < sites_ * variables_; ++sensor) {
      float* const own = anomalies_ + sensor * kChannels;
      if (!two) own[1] = NAN;
      own[2] = NAN;
      own[3] = own[4] = std::isnan(own[0]) ? own[1] : std::isnan(own[1]) ? own[0] : (own[0] + own[1]) / 2;
    }
  }

  // As for stations that training never saw: their anomalies carry the error of a climate taken from their neighbours.
  void forget_climate(std::span<const int64_t> sites, float* shifts) {
    for (const int64_t site : sites) {
      const bool forgotten = chance(0.5);
      for (int64_t v = 0; v < variables_; ++v, ++shifts) {
        if (!forgotten || std::isnan(past(site, v)[kChannels - 1])) continue;
        const auto doubt =
            static_cast<float>(survey_.climate.doubt.const_data_ptr<double>()[v] / survey_.traits[v].scale);
        doubts_[site * variables_ + v] = doubt;
        *shifts = doubt * normal();
        for (int64_t c = 0; c < kChannels; ++c) past(site, v)[c] += *shifts;
      }
    }
  }

  const Survey& survey_;
  const Record& record_;
  int64_t time_;
  Random random_;
  int64_t sites_, variables_, draws_ = 0;
  float *anomalies_, *values_, *doubts_;
};

}  // namespace

Lessons::Lessons(const Survey& survey, const Record& record, const Surroundings& surroundings, int64_t first,
                 int64_t last, int64_t queries)
    : survey_(survey),
      record_(record),
      surroundings_(surroundings),
      origins_(record.step_ends.masked_select((record.step_ends >= first) & (record.step_ends <= last))),
      last_(last),
      queries_(std::min(queries, record.sites.count())) {}

Lesson Lessons::draw(const Random& random, int64_t first, int64_t stop, const Hardships& hardships) const {
  const int64_t count = stop - first;
  const int64_t variables = survey_.count();
  Scenes scenes = record_.scenes(rows_at(origins_, random["moments"].integers(stop, moments()).slice(0, first)));
  const Tensor sites = at::empty({count * queries_}, at::kLong);
  const Tensor leads = at::empty({count, queries_}, at::kLong);
  const Tensor weights = at::empty({count * queries_, variables});
  const Tensor shifts = at::zeros_like(weights);
  for (int64_t b = 0; b < count; ++b) {
    const int64_t row = b * queries_;
    Editor(survey_, record_, scenes, b, random[first + b])
        .edit(hardships, std::span(sites.data_ptr<int64_t>() + row, queries_), leads.data_ptr<int64_t>() + row,
              weights.data_ptr<float>() + row * variables, shifts.data_ptr<float>() + row * variables);
  }
  const Tensor times = (scenes.times.unsqueeze(1) + leads * record_.step).flatten();
  Lesson lesson{{survey_, record_, surroundings_, std::move(scenes)}, record_.sites.select(sites)};
  lesson.evidence = lesson.outlook.gather(lesson.places, leads);
  // A reading in plain sight teaches nothing.
  const Tensor idle = (times > last_).unsqueeze(1) | (weights == 0) |
                      ((leads.view({-1, 1}) == 0) & (lesson.evidence.situations == kRead));
  lesson.anomalies = (record_.during(record_.anomalies, sites, times) + shifts).masked_fill(idle, NAN);
  lesson.values = record_.during(record_.values, sites, times);
  lesson.weights = weights * lesson.anomalies.isfinite();
  return lesson;
}

std::vector<Lesson> Lessons::draw_many(const Random& random, int64_t queries, const Hardships& hardships) const {
  const int64_t scenes = std::max<int64_t>(1, kQueriesAtOnce / queries_);
  std::vector<std::optional<Lesson>> drawn(moments() == 0 ? 0 : (queries + kQueriesAtOnce - 1) / kQueriesAtOnce);
  at::parallel_for(0, std::ssize(drawn), 1, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      drawn[i].emplace(draw(random[i], 0, scenes, hardships));
      drawn[i]->evidence.stencils.clear();
    }
  });
  std::vector<Lesson> lessons;
  for (const std::optional<Lesson>& lesson : drawn) {
    if (lesson) lessons.push_back(*lesson);
  }
  return lessons;
}

}  // namespace fieldcast::stations
