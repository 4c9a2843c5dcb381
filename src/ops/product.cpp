#include "ops/product.h"

#include <torch/csrc/autograd/custom_function.h>

namespace fieldcast::ops {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

constexpr int64_t kLongSum = 1024;

struct LongProduct : torch::autograd::Function<LongProduct> {
  static Tensor forward(AutogradContext* context, const Tensor& left, const Tensor& right) {
    context->save_for_backward({left, right});
    if (left.size(2) < kLongSum) return at::bmm(left, right);
    // A single product shares its sum among the multiprocessors.
    Tensor all = at::empty({left.size(0), left.size(1), right.size(2)}, left.options());
    for (int64_t i = 0; i < all.size(0); ++i) {
      Tensor one = all[i];
      at::mm_out(one, left[i], right[i]);
    }
    return all;
  }

  static variable_list backward(AutogradContext* context, const variable_list& cotangents) {
    const variable_list saved = context->get_saved_variables();
    return {context->needs_input_grad(0) ? long_product(cotangents[0], saved[1].mT()) : Tensor(),
            context->needs_input_grad(1) ? long_product(saved[0].mT(), cotangents[0]) : Tensor()};
  }
};

}  // namespace

Tensor long_product(const Tensor& left, const Tensor& right) {
  return left.is_cpu() ? at::bmm(left, right) : LongProduct::apply(left, right);
}

}  // namespace fieldcast::ops
