#pragma once

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

/// A sheet is one variable's values in one frame. The data rules join, sort and cut tables of sheets' numbers, so the
/// values stay in the arrays that they came in, however large. Numbers are float64, and NaN is a sheet of gaps.
class Sheets {
 public:
  /// Takes a field [runs, T, layout...], which is never changed, and returns its numbers [runs, T]. It is copied only
  /// if a frame's values lie scattered or in another order. `source` is for messages.
  Tensor add(const Tensor& field, const std::string& source);
  /// From now on, `code` reads as NaN in the fields that these sheets are from.
  void blank(const Tensor& numbers, double code);

  /// [B, n, V] for numbers [B, V], at points [1 or B, n] or else at all. It is float64 if any field is.
  [[nodiscard]] Tensor read(const Tensor& numbers, const Tensor& points = {}) const;
  [[nodiscard]] int64_t points() const { return points_; }

  /// Of each sheet, float64. One with no values has its least above its most.
  struct Extents {
    Tensor least, most;
    Tensor left_out;  ///< how many values equal `except`
  };
  /// For numbers [B], and without the values that equal `except`, which none may lie beyond.
  [[nodiscard]] Extents extents(const Tensor& numbers, double except = NAN) const;

 private:
  struct Field {
    Tensor values;      // [runs, T, N]
    int64_t first = 0;  // sheet
    std::vector<double> codes;
  };

  [[nodiscard]] size_t field_of(double number) const;
  // Calls `use` with a function from a point to the sheet's value there.
  template <class Use>
  void visit(double number, const Use& use) const;
  template <class T>
  void fill(const Tensor& to, const Tensor& numbers, const Tensor& points) const;

  std::vector<Field> fields_;
  int64_t count_ = 0, points_ = 0;
  at::ScalarType type_ = at::kFloat;
};

/// The frames whose sheets are `numbers` [runs, T, variables].
std::shared_ptr<const FrameSource> frames_of(Sheets sheets, const Tensor& numbers);

}  // namespace fieldcast
