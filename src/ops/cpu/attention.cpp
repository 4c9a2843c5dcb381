// Lays tensors out for the attention kernels, shares the work among threads, and ties both to autograd.
#include "ops/attention.h"

#include <ATen/Parallel.h>
#include <torch/csrc/autograd/autograd.h>
#include <torch/csrc/autograd/custom_function.h>

#include "ops/cpu/attention_kernels.h"
#include "ops/cpu/panels.h"

namespace fieldcast::ops {
namespace {

using cpu::padded;
using cpu::whole_panels;
using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

class AttentionLaunch {
 public:
  AttentionLaunch(const Tensor& queries, const Rows& rows, bool query_gradients)
      : queries_(queries.contiguous()),
        keys_(padded(rows.keys, whole_panels(rows.keys.size(3)))),
        values_transposed_(padded(rows.values.mT(), keys_.size(3))),
        values_(padded(values_transposed_.mT(), whole_panels(rows.values.size(3)))),
        keys_transposed_(query_gradients ? padded(keys_.mT(), whole_panels(keys_.size(2))) : Tensor()),
        biases_(at::constant_pad_nd(rows.biases, {0, keys_.size(3) - rows.keys.size(3)}, -INFINITY).contiguous()),
        parts_(queries.size(0) >= 8 * at::get_num_threads() || at::in_parallel_region() ? 1 : at::get_num_threads()) {}

  [[nodiscard]] Tensor forward() const {
    const Tensor outputs = at::zeros({queries_.size(0), queries_.size(1), values_.size(3)});
    run([&](const cpu::AttentionProblem& problem, int64_t /*item*/, int64_t row, int64_t count) {
      cpu::attend(problem, at_row(queries_, row, 2), count, at_row(outputs, row, 2));
    });
    return outputs.slice(2, 0, values_transposed_.size(2)).contiguous();
  }

  /// Of the queries, keys and values.
  [[nodiscard]] variable_list backward(const Tensor& cotangents, int64_t rows) const {
    const bool of_queries = keys_transposed_.defined();
    const Tensor queries =
        at::zeros({queries_.size(0), queries_.size(1), queries_.size(2), of_queries ? keys_transposed_.size(3) : 0});
    const Tensor keys = at::zeros_like(keys_).repeat({parts_, 1, 1, 1});
    const Tensor values = at::zeros_like(values_transposed_).repeat({parts_, 1, 1, 1});
    run([&](const cpu::AttentionProblem& problem, int64_t item, int64_t row, int64_t count) {
      cpu::attend_backward(problem, at_row(queries_, row, 2), count, at_row(cotangents, row, 2),
                           {at_row(queries, row, 2), at_row(keys, item, 1), at_row(values, item, 1)});
    });
    const auto total = [&](const Tensor& parts) { return parts.unflatten(0, {parts_, -1}).sum(0).slice(3, 0, rows); };
    return {of_queries ? queries.slice(3, 0, queries_.size(3)) : Tensor(), total(keys), total(values).mT(), Tensor()};
  }

 private:
  // Where a row starts, counting over the first `axes` axes of a contiguous tensor.
  static float* at_row(const Tensor& tensor, int64_t row, int64_t axes) {
    return tensor.defined() ? tensor.data_ptr<float>() + row * c10::multiply_integers(tensor.sizes().slice(axes))
                            : nullptr;
  }

  // Each group's queries are cut into parts, which keep their own sums.
  template <class Kernel>
  void run(const Kernel& kernel) const {
    const int64_t groups = queries_.size(0);
    const int64_t count = queries_.size(1);
    at::parallel_for(0, groups * parts_, 1, [&](int64_t begin, int64_t end) {
      for (int64_t item = begin; item < end; ++item) {
        const int64_t g = item % groups;
        const int64_t first = count * (item / groups) / parts_;
        kernel({keys_.size(1), keys_.size(2), keys_.size(3), values_transposed_.size(2), whole_panels(keys_.size(2)),
                values_.size(3), queries_.size(2) == 1, at_row(keys_, g, 1), at_row(keys_transposed_, g, 1),
                at_row(values_, g, 1), at_row(values_transposed_, g, 1), at_row(biases_, g, 1)},
               item, g * count + first, count * (item / groups + 1) / parts_ - first);
      }
    });
  }

  Tensor queries_, keys_, values_transposed_, values_, keys_transposed_, biases_;
  int64_t parts_;
};

// A backward pass that is itself being recorded goes through the plain form, which has derivatives of every order.
variable_list recorded_backward(const variable_list& saved, const Tensor& cotangent) {
  variable_list inputs(saved.begin(), saved.end() - 1);
  for (Tensor& input : inputs) input = input.requires_grad() ? input.alias() : input.detach().requires_grad_();
  variable_list gradients = torch::autograd::grad(
      {plain::summed_attention(inputs[0], {inputs[1], inputs[2], saved.back()})}, inputs, {cotangent}, true, true);
  gradients.emplace_back();
  return gradients;
}

struct SummedAttention : torch::autograd::Function<SummedAttention> {
  static Tensor forward(AutogradContext* context, const Tensor& queries, const Tensor& keys, const Tensor& values,
                        const Tensor& biases) {
    context->save_for_backward({queries, keys, values, biases});
    return AttentionLaunch(queries, {keys, values, biases}, false).forward();
  }

  static variable_list backward(AutogradContext* context, const variable_list& cotangents) {
    const variable_list saved = context->get_saved_variables();
    if (at::GradMode::is_enabled()) return recorded_backward(saved, cotangents[0]);
    return AttentionLaunch(saved[0], {saved[1], saved[2], saved[3]}, context->needs_input_grad(0))
        .backward(cotangents[0].contiguous(), saved[1].size(3));
  }
};

}  // namespace

Tensor fused_summed_attention(const Tensor& queries, const Rows& rows) {
  return SummedAttention::apply(
      queries, rows.keys, rows.values,
      rows.biases.defined() ? rows.biases : at::zeros({rows.keys.size(0), rows.keys.size(3)}));
}

}  // namespace fieldcast::ops
