#pragma once

#include <optional>

#include "baselines/components.h"
#include "data/roll_out.h"
#include "jobs/dynamics/survey.h"
#include "marble/encoders.h"
#include "marble/latent_ode.h"

namespace fieldcast::dynamics {

/// Codes that are a frame's principal components, each times a gain.
struct StoredCodes {
  Components basis;
  Tensor gain;  ///< [d]
  marble::CodePrior prior;
};

/// What sets apart the names of a field's weights from the first field's.
inline std::string field_prefix(size_t index) { return index == 0 ? "" : std::to_string(index) + "."; }

/// MARBLE: a field, a way to find its codes, and their dynamics. The field, the ODE and `alpha` are on one device. All
/// else is on the host, as are the arguments and results of these functions.
struct Network {
  Climatology climatology;            ///< the field describes departures from this
  std::vector<marble::Field> fields;  ///< one for all the variables, or alike and one for each, with their codes joined
  marble::LatentOde ode;
  std::optional<StoredCodes> stored;  ///< without them, codes come from the meta-learned encoder
  Tensor alpha;                       ///< that encoder's step
  int64_t encoder_steps = 0;
  Tensor centre, spread;  ///< [d]; the ODE's state is (code − centre) / spread
  double radius = 0;      ///< that no state may leave

  [[nodiscard]] c10::Device device() const { return alpha.device(); }
  [[nodiscard]] const marble::Field& field() const { return fields.front(); }
  [[nodiscard]] int64_t code_size() const { return std::ssize(fields) * field().shape().code_size; }
  [[nodiscard]] Network to(c10::Device device) const;

  /// Codes [B, d] of anomalies [B, N, V] at `sites`.
  [[nodiscard]] Tensor encode(const Survey& survey, const Sites& sites, const Tensor& anomalies) const;
  /// Anomalies [B, N, V] at `sites`.
  [[nodiscard]] Tensor decode(const Sites& sites, const Tensor& codes) const;

  /// The ODE's states [B, history, d].
  [[nodiscard]] Tensor states_of(const Survey& survey, const Given& given) const;
  /// `start` is as for `roll_out`.
  [[nodiscard]] Trajectory roll(const Tensor& history, const std::vector<double>& leads, const Tensor& drives,
                                const Tensor& start = {}) const;
  /// [B, leads, Q, V], scaled, from states [B, leads, d].
  [[nodiscard]] Tensor fields_of(const Survey& survey, const Tensor& states, const Query& query) const;
};

}  // namespace fieldcast::dynamics
