#pragma once

#include "jobs/stations/climate.h"
#include "jobs/stations/faults.h"

namespace fieldcast::stations {

/// What is known of one variable. Its scaled values are (value − mean) / scale.
struct Traits {
  double mean = 0;
  double scale = 1;   ///< the deviation of its anomalies
  double spread = 1;  ///< the deviation of its values
  bool constant = false;
  bool skewed = false;
  bool never_negative = false;  ///< in training; it binds predictions until a negative reading is given
  double least = std::numeric_limits<double>::lowest(), most = std::numeric_limits<double>::max();  ///< as declared
  double stray = 1;  ///< scaled: the usual error of kriging its anomalies
  Covariance of_anomalies, of_values;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Traits, mean, scale, spread, constant, skewed, never_negative, least, most, stray,
                                   of_anomalies, of_values)

/// What a model knows of its network before any learning.
struct Survey {
  std::vector<Variable> variables;
  Geometry geometry;
  Cadence cadence;
  int64_t horizon = 0;    ///< the longest lead, in steps
  int64_t last_time = 0;  ///< of the training readings
  int64_t rings = 0;      ///< of the surroundings that a query looks at
  std::vector<Traits> traits;
  std::vector<Limits> limits;  ///< none without screening
  Climate climate;
  Tensor anomaly_quantiles;  ///< [V, levels] float32, scaled

  [[nodiscard]] int64_t count() const { return std::ssize(variables); }
  /// [V] float64.
  template <class Field>
  [[nodiscard]] Tensor each(Field Traits::* field) const {
    std::vector<double> values;
    for (const Traits& one : traits) values.push_back(one.*field);
    return at::tensor(values, at::kDouble);
  }
  /// Throws `InputError` unless a lead in seconds is within the horizon.
  void check_lead(int64_t lead) const;
  /// Throws `InputError` for a name that the model lacks.
  [[nodiscard]] int64_t index_of(const std::string& variable, const std::string& source) const;
};

/// Fits all but the covariances. `cases` bounds the work of those, and 0 keeps the ones that `start` has.
/// `start` gives the variables, geometry, cadence and horizon.
Survey survey_readings(Survey start, const Readings& readings, const Settings& settings, int64_t cases);

}  // namespace fieldcast::stations
