#pragma once

#include <ATen/ATen.h>
#include <ATen/core/grad_mode.h>

#include <map>
#include <string>
#include <vector>

namespace fieldcast {

using at::Tensor;
using Tensors = std::map<std::string, Tensor>;

/// Adds each of `from` to `to`, under `prefix` + its name.
inline void add_prefixed(Tensors& to, const std::string& prefix, const Tensors& from) {
  for (const auto& [name, tensor] : from) to[prefix + name] = tensor;
}

/// The entries whose names start with `prefix`, without it.
inline Tensors under(const Tensors& from, const std::string& prefix) {
  Tensors found;
  for (const auto& [name, tensor] : from) {
    if (name.starts_with(prefix)) found[name.substr(prefix.size())] = tensor;
  }
  return found;
}

inline Tensors cloned(const Tensors& from) {
  Tensors copy;
  for (const auto& [name, tensor] : from) copy[name] = tensor.detach().clone();
  return copy;
}

inline Tensors moved(Tensors tensors, c10::Device device) {
  for (auto& [name, tensor] : tensors) tensor = tensor.to(device);
  return tensors;
}

/// That of the first; the CPU if there are none.
inline c10::Device device_of(const Tensors& tensors) {
  return tensors.empty() ? c10::kCPU : tensors.begin()->second.device();
}

/// Overwrites each of `to` in place with its namesake.
inline void copy_values(const Tensors& to, const Tensors& from) {
  for (const auto& [name, tensor] : to) tensor.detach().copy_(from.at(name));
}

inline double as_number(const Tensor& scalar) { return scalar.item<double>(); }
inline int64_t count_true(const Tensor& flags) { return at::count_nonzero(flags).item<int64_t>(); }
inline Tensor indices_where(const Tensor& flags) { return flags.nonzero().flatten(); }

template <class T>
std::vector<T> to_vector(const Tensor& tensor) {
  const Tensor flat = tensor.cpu().to(c10::CppTypeToScalarType<T>::value).contiguous();
  return {flat.const_data_ptr<T>(), flat.const_data_ptr<T>() + flat.numel()};
}

/// The rows of `table` at `indices` of any shape.
inline Tensor rows_at(const Tensor& table, const Tensor& indices) {
  return table.index_select(0, indices.flatten()).unflatten(0, indices.sizes());
}

/// At most `most` of the rows, evenly spread.
inline Tensor thinned(const Tensor& rows, int64_t most) {
  if (rows.size(0) <= most) return rows;
  return rows.index_select(0, at::arange(most).mul(rows.size(0)).floor_divide(most));
}

}  // namespace fieldcast
