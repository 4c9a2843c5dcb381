// A checksum shows that a file is as it was written. This shows that what was written fits together, before any kernel
// relies on that.
#pragma once

#include <map>

#include "base/files.h"
#include "base/tensors.h"

namespace fieldcast {

namespace marble {
struct FieldShape;
struct OdeShape;
}  // namespace marble
namespace omnifield {
struct Shape;
}

/// Each check throws `InputError`, naming the tensor.
class ModelShapes {
 public:
  ModelShapes(const Path& path, const Tensors& tensors) : path_(path), tensors_(tensors) {}

  void let(const std::string& symbol, double size) { sizes_[symbol] = size; }
  [[nodiscard]] bool has(const std::string& name) const { return tensors_.contains(name); }

  /// Each form is `NAME TYPE SIZE...`, such as `modes f32 N*V rank`, for the tensor `prefix` + NAME.
  /// - A NAME that ends in `?` may be absent.
  /// - A TYPE is f32, f64, real for either, flag, int, or `int<SIZE` for indices.
  /// - A SIZE is a sum of products. A new symbol on its own takes the size that it meets, and `_` is any size.
  void need(const std::string& prefix, std::initializer_list<std::string_view> forms);
  void require(bool holds, std::string_view what) const;

  /// These set the symbols `code` and `outputs`, and `state`.
  void field(const std::string& prefix, const marble::FieldShape& shape);
  void ode(const std::string& prefix, const marble::OdeShape& shape);
  void omnifield(const std::string& prefix, const omnifield::Shape& shape);
  /// Every W_name [out, in] under the prefix has its b_name [out].
  void linear_layers(const std::string& prefix);

 private:
  void need_one(const std::string& prefix, std::string_view form);
  [[nodiscard]] double value_of(const std::string& size) const;
  [[nodiscard]] bool has_type(const Tensor& tensor, const std::string& type) const;

  const Path& path_;
  const Tensors& tensors_;
  std::map<std::string, double> sizes_;  ///< not integers, whose products could overflow
};

}  // namespace fieldcast
