// The neural field f(x; z): a sine network whose layers are shifted by grids that the code z mixes.
#pragma once

#include <array>

#include "base/random.h"
#include "fieldcast/settings.h"
#include "ops/field.h"

namespace fieldcast::ops {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Axis, nodes, periodic, stretch)
}  // namespace fieldcast::ops

namespace fieldcast::marble {

/// With c = A z + a cut into one block c_l per layer, the shift φ_l(x) is:
enum class Modulation : uint8_t {
  kGlobal,         ///< c_l, the same everywhere (CORAL)
  kSpatial,        ///< a scalar grid that is itself part of z; there is no A
  kSingleChannel,  ///< the mean over m of c_lm Φ_lm(x), with scalar grids Φ
  kGridMix,        ///< the same with a grid per channel (MARBLE)
};
NLOHMANN_JSON_SERIALIZE_ENUM(Modulation, {{Modulation::kGridMix, "gridmix"},
                                          {Modulation::kGlobal, "global"},
                                          {Modulation::kSpatial, "spatial"},
                                          {Modulation::kSingleChannel, "single-channel"}})

using FieldAxis = ops::Axis;

/// Makes the first two axes a longitude and a latitude. They then enter the layers as a point on a sphere.
struct Globe {
  double radius = 0;               ///< of that sphere; 0 for a flat field
  std::array<double, 2> origin{};  ///< in degrees, of the unit box
  std::array<double, 2> extent{};
  double south = -90, north = 90;  ///< of the grids' outer rows
  bool closed = true;              ///< a row at a pole is a single node
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Globe, radius, origin, extent, south, north, closed)

struct FieldShape {
  Modulation modulation = Modulation::kGridMix;
  std::vector<FieldAxis> axes;
  int64_t outputs = 1;
  int64_t layers = 3;
  int64_t width = 128;
  int64_t bases = 32;
  int64_t code_size = 32;  ///< spatial modulation sets its own
  double omega = 10;
  bool sum_bases = false;  ///< as the paper writes it; its code takes the mean
  Globe globe;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FieldShape, modulation, axes, outputs, layers, width, bases, code_size,
                                                omega, sum_bases, globe)

class Field {
 public:
  /// With the published initial weights.
  Field(FieldShape shape, const Random& random);
  Field(FieldShape shape, Tensors weights);

  [[nodiscard]] const FieldShape& shape() const { return shape_; }
  /// W_1, b_1, ..., W_out, b_out; A, a; Phi [S, M, nodes · channels], with the first axis's nodes slowest.
  [[nodiscard]] const Tensors& weights() const { return weights_; }
  [[nodiscard]] ops::Layers layers() const;
  [[nodiscard]] Field to(c10::Device device) const { return {shape_, moved(weights_, device)}; }

  /// For points in the unit box: [N, axes], or [B, N, axes] when each sample has its own.
  [[nodiscard]] ops::Points locate(const Tensor& points) const;
  /// The shifts [S, B, G, C] of codes [B, d]. They are affine in the code.
  [[nodiscard]] Tensor grids(const Tensor& codes) const;
  /// A gradient with respect to the grids as one with respect to the codes.
  [[nodiscard]] Tensor pull_back(const Tensor& grid_gradient) const;
  [[nodiscard]] ops::GridSlope slope() const;

  /// f [B, N, outputs].
  [[nodiscard]] Tensor decode(const ops::Points& points, const Tensor& codes) const;
  [[nodiscard]] Tensor squared_error(const ops::Points& points, const Tensor& codes, const ops::Targets& targets) const;
  /// How many samples' grids are worth holding at once.
  [[nodiscard]] int64_t samples_per_block() const;

 private:
  [[nodiscard]] int64_t grid_nodes() const;
  [[nodiscard]] int64_t grid_channels() const;
  [[nodiscard]] double mixing_factor() const;

  FieldShape shape_;
  Tensors weights_;
};

/// Targets from values [B, N, outputs] in which NaN is missing. Each reading has the weight 1.
ops::Targets targets_of(const Tensor& values);

}  // namespace fieldcast::marble
