// Tomorrow's weather is today's some way upwind, far beyond a query's nearest stations. So each query also reads
// smoothed fields on rings around itself. They are smoothed on grids, which keeps the work linear.
#pragma once

#include "jobs/stations/record.h"

namespace fieldcast::stations {

class Surroundings {
 public:
  Surroundings(const Survey& survey, const Record& record);

  /// The rings that a network with this many sensors of each variable can fill with independent values.
  static int64_t rings_for(double sensors);
  /// How many values `read` gives a query.
  static int64_t size(const Survey& survey);

  /// A grid [B, 2 V, rows, columns] for each ring, of the last two steps.
  [[nodiscard]] std::vector<Tensor> smooth(const Scenes& scenes) const;
  /// [B, Q, size] around positions [B, Q, 2].
  [[nodiscard]] Tensor read(const std::vector<Tensor>& grids, const Tensor& positions) const;

 private:
  struct Ring {
    Tensor steps;           ///< [directions, 2] float64
    Tensor centre, halves;  ///< [2] float64, of the grid on the chart
    Tensor kernel;          ///< [S, nodes]
    int64_t rows;
  };

  const Geometry& geometry_;
  std::vector<Ring> rings_;
};

}  // namespace fieldcast::stations
