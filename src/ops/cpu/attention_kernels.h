// The kernels of ops/attention.h on raw pointers. R is a multiple of `panel_width()`, and so are the padded sizes.
#pragma once

#include <cstdint>

namespace fieldcast::ops::cpu {

/// One group's.
struct AttentionProblem {
  int64_t heads, entries, rows, outputs, padded_entries, padded_outputs;
  bool shared_queries;
  const float* keys;               ///< [H, E, R]
  const float* keys_transposed;    ///< [H, R, padded E]; null unless the queries need gradients
  const float* values;             ///< [H, R, padded O]
  const float* values_transposed;  ///< [H, O, R]
  const float* biases;             ///< [R]
};

/// All arrive cleared.
struct AttentionGradients {
  float* queries;            ///< [Q, 1 or H, padded E]
  float* keys;               ///< [H, E, R]
  float* values_transposed;  ///< [H, O, R]
};

/// Adds to `outputs` [count, padded O].
void attend(const AttentionProblem& problem, const float* queries, int64_t count, float* outputs);
/// From `cotangents` [count, O].
void attend_backward(const AttentionProblem& problem, const float* queries, int64_t count, const float* cotangents,
                     const AttentionGradients& gradients);

}  // namespace fieldcast::ops::cpu
