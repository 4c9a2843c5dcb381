#include "jobs/stations/evidence.h"

#include "base/gradients.h"
#include "jobs/stations/evidence_plain.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kStatus = 8;
constexpr int64_t kLeadFeatures = 3;
constexpr int64_t kCandidatesForOwn = 4;

// How many independent readings a sensor's past is worth. The two long windows differ only if the past is longer than
// the shorter one.
float independent_in(const float* past) {
  return past[kChannels - 1] != past[kChannels - 2] ? 8 : std::isnan(past[2]) ? 1 : 3;
}

int64_t covariates_of(const Survey& survey) { return std::ssize(survey.geometry.covariate_names); }

}  // namespace

int64_t Evidence::feature_count(const Survey& survey) {
  return survey.count() * (2 * kChannels + kStatus) + Surroundings::size(survey) + 3 + covariates_of(survey) +
         2 * std::ssize(survey.cadence.periods) + kLeadFeatures;
}

int64_t Evidence::edge_count(const Survey& survey) {
  return 3 + covariates_of(survey) + kEdgeFeaturesOfVariable * survey.count();
}

Outlook::Outlook(const Survey& survey, const Record& record, const Surroundings& surroundings, Scenes scenes)
    : survey_(survey),
      record_(record),
      surroundings_(surroundings),
      scenes_(std::move(scenes)),
      grids_(surroundings.smooth(scenes_)) {
  // The longest window holds all the others.
  const Tensor any = scenes_.anomalies.select(3, -1).isfinite().permute({2, 0, 1});
  const Tensor last = scenes_.values.isfinite().permute({2, 0, 1});
  alive_ = any.any(0);
  current_ = last.any(2).contiguous();
  usable_ = at::where(current_.unsqueeze(2), last, any).contiguous();
}

class Outlook::Gathering {
 public:
  Gathering(const Outlook& outlook, const Places& places, const Tensor& leads)
      : outlook_(outlook),
        survey_(outlook.survey_),
        record_(outlook.record_),
        places_(places),
        count_(places.count()),
        variables_(survey_.count()),
        sites_(record_.sites.count()),
        scene_of_(at::arange(count_).floor_divide(leads.size(1))),
        near_(Stencils::find(record_.all_sites, record_.sites, places, outlook.alive_, scene_of_,
                             at::full({count_}, -1, at::kLong), kNeighbours + 1)),
        status_(at::zeros({count_, variables_, kStatus})),
        anomalies_(outlook.scenes_.anomalies.const_data_ptr<float>()),
        values_(outlook.scenes_.values.const_data_ptr<float>()),
        doubts_(outlook.scenes_.doubt.const_data_ptr<float>()),
        noises_(record_.noise.const_data_ptr<float>()),
        scene_(scene_of_.const_data_ptr<int64_t>()),
        result_{leads.flatten().contiguous(),
                own_sites(),
                at::empty({count_, variables_}, at::kLong),
                {},
                at::zeros({count_, variables_, kChannels}),
                at::zeros({count_, variables_, kChannels}),
                {},
                at::zeros({count_, kNeighbours, Evidence::edge_count(survey_)}),
                at::zeros({count_, kNeighbours, variables_}),
                at::zeros({count_, kNeighbours, 1}),
                at::zeros({count_, variables_})} {}

  Evidence finish(int64_t scenes) {
    const Tensor slots = describe_neighbours();
    Chosen chosen{scene_of_, near_, slots};
    for (int64_t v = 0; v < variables_; ++v) {
      const Stencils stencils = Stencils::find(record_.by_variable[v], record_.sites, places_, outlook_.usable_[v],
                                               scene_of_, result_.own, Record::stencil_size());
      const KrigingWeights solved = survey_.traits[v].of_anomalies.solve(stencils, noise_of(v, stencils));
      const Tensor weights = solved.weights.to(at::kFloat);
      status_.select(1, v).select(1, 0).copy_(solved.variance.clamp_max(1e3).log() *
                                              (stencils.sites.select(1, 0) >= 0) / 2);
      krige(v, stencils.sites.const_data_ptr<int64_t>(), weights.const_data_ptr<float>());
      compare_own(v);
      compare_neighbours(v, slots.const_data_ptr<int64_t>(), stencils.sites.const_data_ptr<int64_t>(),
                         weights.const_data_ptr<float>());
      result_.stencils.push_back(stencils);
      chosen.weights.push_back(weights);
    }
    if (needs_gradient({near_.offsets})) retrace(result_, status_, survey_, outlook_.scenes_, chosen);
    const Tensor leads = result_.leads.unsqueeze(1);
    const Tensor kriged =
        (leads == 0) & ((result_.situations == int64_t{kGap}) | (result_.situations == int64_t{kNew}));
    result_.reaches = (status_.select(2, 0) * kriged).exp().clamp_min(0.3);
    const Tensor times = rows_at(outlook_.scenes_.times, scene_of_) + result_.leads * survey_.cadence.step;
    const Tensor strays = survey_.each(&Traits::stray).to(at::kFloat).unsqueeze(1);
    const Tensor relative = result_.departures / strays;
    result_.features = at::cat(
        {result_.local.flatten(1), (relative * (1 + relative.abs() / 2).rsqrt() / 3).flatten(1), status_.flatten(1),
         outlook_.surroundings_.read(outlook_.grids_, places_.positions.view({scenes, -1, 2})).flatten(0, 1),
         at::cat({(4 * places_.points).clamp(-4, 4), places_.covariates.clamp(-4, 4),
                  survey_.cadence.terms(times).slice(1, 1)},
                 1)
             .to(at::kFloat),
         leads.log1p() / 2, (leads == 0).to(at::kFloat), (leads == 1).to(at::kFloat)},
        1);
    return result_;
  }

 private:
  [[nodiscard]] int64_t cell(int64_t q, int64_t site, int64_t v) const {
    return (scene_[q] * sites_ + site) * variables_ + v;
  }

  [[nodiscard]] Tensor own_sites() const {
    Tensor own = at::full({count_}, -1, at::kLong);
    const auto near = near_.sites.accessor<int64_t, 2>();
    const auto offsets = near_.offsets.accessor<double, 3>();
    const auto* const names = record_.sites.names.const_data_ptr<int64_t>();
    const auto* const asked = places_.names.const_data_ptr<int64_t>();
    auto* const to = own.data_ptr<int64_t>();
    constexpr std::array<double, 3> kOrigin{};
    for (int64_t q = 0; q < count_; ++q) {
      for (int64_t k = 0; k < kCandidatesForOwn && near[q][k] >= 0 && to[q] < 0; ++k) {
        const double distance = distance_between(offsets[q][k].data(), kOrigin.data());
        if (survey_.geometry.same_site(asked[q], names[near[q][k]], distance)) to[q] = near[q][k];
      }
    }
    return own;
  }

  // A site whose climate is unknown counts as noisier by that much.
  [[nodiscard]] Tensor noise_of(int64_t v, const Stencils& stencils) const {
    Tensor noise = at::ones(stencils.sites.sizes(), at::kDouble);
    const auto* const sites = stencils.sites.const_data_ptr<int64_t>();
    auto* const to = noise.data_ptr<double>();
    for (int64_t i = 0; i < count_ * Record::stencil_size(); ++i) {
      if (sites[i] < 0) continue;
      const double doubt = doubts_[cell(i / Record::stencil_size(), sites[i], v)] / survey_.traits[v].stray;
      to[i] = noises_[sites[i] * variables_ + v] + std::min(doubt * doubt, 4.);
    }
    return noise;
  }

  // Writes where each neighbour lies, and returns their sites [N, K].
  Tensor describe_neighbours() {
    Tensor slots = at::full({count_, kNeighbours}, -1, at::kLong);
    const auto near = near_.sites.accessor<int64_t, 2>();
    const auto offsets = near_.offsets.accessor<double, 3>();
    const auto* const own = result_.own.const_data_ptr<int64_t>();
    auto edges = result_.edges.accessor<float, 3>();
    auto slot = slots.accessor<int64_t, 2>();
    for (int64_t q = 0; q < count_; ++q) {
      for (int64_t k = 0, filled = 0; k <= kNeighbours && filled < kNeighbours && near[q][k] >= 0; ++k) {
        if (near[q][k] == own[q]) continue;
        const double* const offset = offsets[q][k].data();
        const double reach = survey_.geometry.spacing + std::sqrt(offset[0] * offset[0] + offset[1] * offset[1]);
        float* const edge = edges[q][filled].data();
        edge[0] = static_cast<float>(offset[0] / reach);
        edge[1] = static_cast<float>(offset[1] / reach);
        edge[2] = static_cast<float>(survey_.geometry.spacing / reach);
        for (int64_t c = 3; c < offsets.size(2); ++c) edge[c] = softened(static_cast<float>(offset[c]));
        slot[q][filled++] = near[q][k];
      }
    }
    return slots;
  }

  // The weights are those of the last step. Where a neighbour lacks an earlier one, the others' mean stands in.
  void krige(int64_t v, const int64_t* sites, const float* weights) {
    const Traits& traits = survey_.traits[v];
    float* local = result_.local.data_ptr<float>() + v * kChannels;
    float* status = status_.data_ptr<float>() + v * kStatus;
    constexpr int64_t kSize = Record::stencil_size();
    for (int64_t q = 0; q < count_;
         ++q, sites += kSize, weights += kSize, local += variables_ * kChannels, status += variables_ * kStatus) {
      std::array<float, kChannels> mass{}, spread_sum{}, missing{};
      float level = 0;
      float squares = 0;
      float all = 1e-9F;
      for (int64_t k = 0; k < kSize && sites[k] >= 0; ++k) {
        const int64_t at = cell(q, sites[k], v);
        const float* const past = anomalies_ + at * kChannels;
        const float size = std::abs(weights[k]) + kLeastSize;
        all += size;
        for (int64_t c = 0; c < kChannels; ++c) {
          if (std::isnan(past[c])) {
            missing[c] += weights[k];
          } else {
            local[c] += weights[k] * past[c];
            spread_sum[c] += size * past[c];
            mass[c] += size;
          }
        }
        if (std::isnan(past[0])) continue;
        level += size * (values_[at] - past[0]);
        squares += size * past[0] * past[0];
      }
      for (int64_t c = 0; c < kChannels; ++c) local[c] += mass[c] > 0 ? missing[c] * spread_sum[c] / mass[c] : 0;
      status[1] = 1 - mass[0] / all;
      status[2] = 1 - mass[1] / all;
      if (mass[0] == 0) continue;
      const float mean = spread_sum[0] / mass[0];
      status[3] = level / mass[0] * static_cast<float>(traits.scale / traits.spread);
      status[4] = softened(std::sqrt(std::max(squares / mass[0] - mean * mean, 0.F) + 1e-4F) /
                               static_cast<float>(traits.stray) -
                           1) /
                  2;
    }
  }

  void compare_own(int64_t v) {
    const auto* const own = result_.own.const_data_ptr<int64_t>();
    const auto current = outlook_.current_.accessor<bool, 2>();
    const auto local = result_.local.accessor<float, 3>();
    auto departures = result_.departures.accessor<float, 3>();
    auto status = status_.accessor<float, 3>();
    auto offsets = result_.offsets.accessor<float, 2>();
    auto situations = result_.situations.accessor<int64_t, 2>();
    for (int64_t q = 0; q < count_; ++q) {
      const float* const past = own[q] < 0 ? nullptr : anomalies_ + cell(q, own[q], v) * kChannels;
      const bool has_past = past != nullptr && !std::isnan(past[kChannels - 1]);
      const bool read = has_past && !std::isnan(past[0]);
      situations[q][v] = read                    ? kRead
                         : current[v][scene_[q]] ? (has_past ? kGap : kNew)
                                                 : (has_past ? kStale : kAbsent);
      status[q][v][5] = read ? 0 : 1;
      status[q][v][6] = has_past ? 0 : 1;
      if (!has_past) continue;
      const float doubt = doubts_[cell(q, own[q], v)];
      status[q][v][7] = doubt > 0 ? 1 : 0;
      if (doubt > 0)
        offsets[q][v] = lasting_offset(past[kChannels - 1] - local[q][v][kChannels - 1], independent_in(past), doubt,
                                       static_cast<float>(survey_.traits[v].stray));
      for (int64_t c = 0; c < kChannels; ++c)
        departures[q][v][c] = std::isnan(past[c]) ? 0 : past[c] - local[q][v][c] - offsets[q][v];
    }
  }

  void compare_neighbours(int64_t v, const int64_t* slots, const int64_t* sites, const float* weights) {
    const auto stray = static_cast<float>(survey_.traits[v].stray);
    const int64_t width = result_.edges.size(2);
    const float* local = result_.local.const_data_ptr<float>() + v * kChannels;
    float* edge = result_.edges.data_ptr<float>() + width - (variables_ - v) * kEdgeFeaturesOfVariable;
    float* pull = result_.pulls.data_ptr<float>() + v;
    float* share = result_.shares.data_ptr<float>();
    constexpr int64_t kSize = Record::stencil_size();
    for (int64_t q = 0; q < count_; ++q, sites += kSize, weights += kSize, local += variables_ * kChannels) {
      for (int64_t k = 0; k < kNeighbours; ++k, ++slots, edge += width, pull += variables_, ++share) {
        if (*slots < 0) continue;
        const float* const past = anomalies_ + cell(q, *slots, v) * kChannels;
        const int64_t rank = std::find(sites, sites + kSize, *slots) - sites;
        const float weight = rank < kSize ? weights[rank] : 0;
        const float gap = std::isnan(past[0]) ? 0 : (past[0] - local[0]) / stray;
        edge[0] = 3 * weight;
        edge[1] = softened(gap);
        edge[2] = std::isnan(past[1]) ? 0 : softened((past[1] - local[1]) / stray);
        edge[3] = std::isnan(past[0]) ? 1 : 0;
        edge[4] = std::isnan(past[0]) ? 0 : softened(noises_[*slots * variables_ + v] - 1);
        *pull = gap * (std::abs(weight) + kLeastPull);
        *share += (std::abs(weight) + kLeastPull) / static_cast<float>(variables_);
      }
    }
  }

  const Outlook& outlook_;
  const Survey& survey_;
  const Record& record_;
  const Places& places_;
  int64_t count_, variables_, sites_;
  Tensor scene_of_;
  Stencils near_;
  Tensor status_;  // [N, V, kStatus]: how far to trust `local` and `departures`, the climate's level, and the roughness
  const float *anomalies_, *values_, *doubts_, *noises_;
  const int64_t* scene_;
  Evidence result_;
};

Evidence Outlook::gather(const Places& places, const Tensor& leads) const {
  return Gathering(*this, places, leads).finish(leads.size(0));
}

}  // namespace fieldcast::stations
