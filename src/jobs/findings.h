// What an evaluation gives a report beyond its scores: the same errors in more detail, and fields to look at.
#pragma once

#include <array>
#include <optional>

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

/// Points times frames, over all of a report's maps. It keeps the page to a few MB.
constexpr int64_t kMostMapped = 420'000;
/// The central intervals whose coverage is measured.
constexpr std::array kIntervals{0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.99};
constexpr int64_t kInterval90 = 6;

/// The places of a picture.
struct Sketch {
  std::vector<Axis> axes;
  Tensor points;                        ///< [n, axes] float64
  bool grid = false;                    ///< they are nodes of a rectilinear grid
  int64_t columns = 0;                  ///< if they are nodes of a curved grid, how many are in each row
  Tensor rows = {};                     ///< [n]: where they are in their domain
  std::vector<std::string> names = {};  ///< [n], of stations
  std::string remark = {};              ///< what was left out

  /// At most about `most` of a domain's points, without its flat axes. Of a 3-D grid it takes the middle slice.
  static Sketch of(const Domain& domain, int64_t most);
};

/// Longitudes from 0 to 360 or from −180 to 180, whichever keeps them together.
Tensor kept_together(const Tensor& longitudes);

/// Values [times, n] on a sketch, in the user's units: `truth`, `prediction`, `error` and `spread`. NaN is missing.
struct Sheet {
  size_t sketch = 0;
  Tensors layers;

  /// `spread` may be undefined.
  static Sheet comparing(size_t sketch, const Tensor& truth, const Tensor& prediction, const Tensor& spread);
};

/// One forecast, case or series of maps.
struct Exhibit {
  std::string title, caption;
  std::vector<std::string> times;
  Sheet field;
  std::optional<Sheet> stations = {};
  bool typical = false;  ///< it is shown first
};

/// One station's `time` in seconds, `truth`, `prediction`, and the `low` and `high` ends of the 90% interval.
struct Trace {
  std::string station;
  bool typical = false;
  Tensors series;
};

/// Of one variable in one task.
struct Finding {
  /// `variable`, `units`, `task`; `scores` by method, of which `measure` decides; `model`, the model's row there;
  /// `answers`, the methods that it uses; and where they apply `calibration`, `leads`, `items` and `circular`.
  Json facts;
  std::vector<Exhibit> exhibits = {};
  std::vector<Trace> traces = {};
};

struct Findings {
  std::vector<Sketch> sketches;
  std::vector<Finding> all;
};

/// Each of some stations, cases or forecasts, with its errors.
struct Items {
  std::string kind;
  std::vector<std::string> names;
  Tensor model;          ///< [items]; NaN where there was nothing to score
  Tensors methods;       ///< the same for each method
  Tensors columns = {};  ///< whatever else is known of each

  /// From the largest error down. Of many it lists the worst and an even sample, but counts wins over all.
  [[nodiscard]] Json ranked() const;

  struct Pick {
    int64_t item;
    std::string title;
    bool typical;
  };
  /// Those to show, from the largest error down: the median, then the extremes, then others evenly by rank.
  [[nodiscard]] std::vector<Pick> picks(int64_t most) const;
};

/// From the shares of the truth [intervals] that lay inside each of `kIntervals`.
Json calibration_of(const Tensor& covered);

}  // namespace fieldcast
