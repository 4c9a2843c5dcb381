#include "train/optimizer.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <atomic>

#include "base/ranks.h"
#include "ops/product.h"

namespace fieldcast {
namespace {

constexpr int64_t kLongestSide = 600;
constexpr int64_t kStepsPerFactorUpdate = 4;
constexpr int64_t kStepsPerBasis = 40;
constexpr int64_t kLargeParameter = 1 << 18;
constexpr int64_t kLargeStack = 1 << 15;
constexpr double kFactorMemory = 0.96;

Tensor into_basis(Tensor matrix, const Tensor& left, const Tensor& right) {
  if (left.defined()) matrix = at::matmul(left.mT(), matrix);
  return right.defined() ? at::matmul(matrix, right) : matrix;
}

Tensor out_of_basis(Tensor matrix, const Tensor& left, const Tensor& right) {
  if (left.defined()) matrix = at::matmul(left, matrix);
  return right.defined() ? at::matmul(matrix, right.mT()) : matrix;
}

// M Mᵀ
Tensor gram(const Tensor& matrix) {
  return matrix.dim() == 3 ? ops::long_product(matrix, matrix.mT()) : at::matmul(matrix, matrix.mT());
}

}  // namespace

Optimizer::Optimizer(Rule rule, const std::vector<Group>& groups) : rule_(rule), steps_(at::zeros({}, at::kLong)) {
  for (const Group& group : groups) {
    if (group.rate == 0) continue;
    for (const auto& [name, parameter] : group.parameters) {
      parameters_[name] = parameter;
      const auto side = [&](int64_t axis) -> Side {
        if (rule != Rule::kSoap || parameter.dim() < 2 || parameter.size(axis) > kLongestSide) return {};
        std::vector<int64_t> shape = parameter.sizes().vec();
        shape[shape.size() - 2] = shape.back() = parameter.size(axis);
        return {at::zeros(shape, parameter.options()), at::zeros(shape, parameter.options())};
      };
      slots_.push_back({name, parameter.detach(), group.rate, group.decay, group.clamp, at::zeros_like(parameter),
                        at::zeros_like(parameter), side(-2), side(-1)});
    }
  }
  std::ranges::stable_sort(slots_, std::greater(), [](const Slot& slot) { return slot.parameter.numel(); });
  replay_ = Replay(device_of(parameters_));
  // Adam is quicker to repeat than to send, and so is any rule on a GPU.
  shared_ = ranks::count() > 1 && rule == Rule::kSoap && device_of(parameters_).is_cpu();
  if (shared_) {
    share_among_ranks();
  } else {
    shares_ = slots_;
  }
}

void Optimizer::share_among_ranks() {
  for (const Slot& slot : slots_) {
    if (slot.parameter.dim() < 3 || slot.parameter.numel() < kLargeStack) {
      shares_.push_back(slot);
      continue;
    }
    for (int64_t layer = 0; layer < slot.parameter.size(0); ++layer) {
      Slot& part = shares_.emplace_back(slot);
      part.layer = layer;
      for (Tensor* const tensor : {&part.parameter, &part.mean, &part.square, &part.left.factor, &part.left.basis,
                                   &part.right.factor, &part.right.basis}) {
        if (tensor->defined()) *tensor = tensor->narrow(0, layer, 1);
      }
    }
  }
  // In multiplications: the turns into the eigenbasis and back, its upkeep, Adam, and the cost of any call.
  const auto cost = [](const Slot& slot) {
    int64_t total = 300'000 + 50 * slot.parameter.numel();
    for (const Tensor& basis : {slot.left.basis, slot.right.basis})
      total += basis.defined() ? basis.size(-1) * (2 * slot.parameter.numel() + basis.numel() / 2) : 0;
    return total;
  };
  std::ranges::stable_sort(shares_, std::greater(), cost);
  std::vector<int64_t> loads(ranks::count());
  for (Slot& share : shares_) {
    share.owner = std::ranges::min_element(loads) - loads.begin();
    loads[share.owner] += cost(share);
  }
}

Tensors Optimizer::state_of(const Slot& slot) {
  Tensors state{{".mean", slot.mean},
                {".square", slot.square},
                {".left_factor", slot.left.factor},
                {".left_basis", slot.left.basis},
                {".right_factor", slot.right.factor},
                {".right_basis", slot.right.basis}};
  std::erase_if(state, [](const auto& entry) { return !entry.second.defined(); });
  return state;
}

Tensors Optimizer::state() const {
  Tensors state{{"steps", steps_}};
  for (const Slot& slot : slots_) add_prefixed(state, slot.name, state_of(slot));
  return state;
}

void Optimizer::gather_state() const {
  if (!shared_) return;
  std::vector<std::pair<Tensor, int64_t>> owned;
  for (const Slot& slot : shares_) {
    for (const auto& [name, tensor] : state_of(slot)) owned.emplace_back(tensor, slot.owner);
  }
  ranks::spread(owned);
}

void Optimizer::reset() {
  for (const auto& [name, tensor] : state()) tensor.zero_();
}

void Optimizer::refresh_bases(Slot& slot, bool first) {
  const Tensor mean = out_of_basis(slot.mean, slot.left.basis, slot.right.basis);
  for (const int64_t axis : {-2, -1}) {
    const Side& side = axis == -2 ? slot.left : slot.right;
    if (!side.factor.defined()) continue;
    if (first) {
      side.basis.copy_(std::get<1>(at::linalg_eigh(side.factor.to(at::kDouble))).flip(-1));
      continue;
    }
    // One step of power iteration, strongest direction first. The second moments follow their directions.
    const Tensor images = at::matmul(side.factor, side.basis);
    const Tensor order = (images * side.basis).sum(-2, true).argsort(true, -1, true);
    slot.square.copy_(slot.square.gather(axis, (axis == -2 ? order.mT() : order).expand_as(slot.square)));
    const Tensor columns = images.gather(-1, order.expand_as(images));
    side.basis.copy_(std::get<0>(at::linalg_qr(columns / columns.abs().amax(-2, true).clamp_min(1e-30))));
  }
  slot.mean.copy_(into_basis(mean, slot.left.basis, slot.right.basis));
}

Tensor Optimizer::controls(double rate_factor) const {
  std::vector<double> all;
  for (const Slot& slot : shares_) {
    const double rate = slot.rate * rate_factor;
    all.insert(all.end(), {static_cast<double>(steps() + 1), rate, 1 - rate * slot.decay});
  }
  // CUDA's Adam takes only float32.
  return at::tensor(all, at::kDouble).view({-1, 3}).to(device_of(parameters_).is_cpu() ? at::kDouble : at::kFloat);
}

void Optimizer::update(Slot& slot, const Tensor& gradient, const Tensor& controls, int64_t step) const {
  if (slot.clamp > 0) gradient.clamp_(-slot.clamp, slot.clamp);
  const bool soap = rule_ == Rule::kSoap;
  const auto adam = [&](const Tensor& parameter, const Tensor& slope, double decay) {
    at::_fused_adamw_({parameter}, {slope.contiguous()}, {slot.mean}, {slot.square}, {}, {controls[0]}, controls[1],
                      soap ? 0.95 : 0.9, soap ? 0.99 : 0.999, decay, soap ? 1e-12 : 1e-8, false, false);
  };
  if (!slot.left.factor.defined() && !slot.right.factor.defined()) {
    adam(slot.parameter, gradient, slot.decay);
    return;
  }
  if (step % kStepsPerFactorUpdate == 0) {
    if (slot.left.factor.defined()) slot.left.factor.lerp_(gram(gradient), 1 - kFactorMemory);
    if (slot.right.factor.defined()) slot.right.factor.lerp_(gram(gradient.mT()), 1 - kFactorMemory);
  }
  if (step % kStepsPerBasis == 0) refresh_bases(slot, step == 0);
  const Tensor move = at::zeros_like(slot.mean);
  adam(move, into_basis(gradient, slot.left.basis, slot.right.basis), 0);
  if (slot.decay > 0) slot.parameter.mul_(controls[2]);
  slot.parameter.add_(out_of_basis(move, slot.left.basis, slot.right.basis));
}

void Optimizer::update_all(const Tensors& gradients, const Tensor& controls, int64_t step) {
  const auto take = [&](size_t index) {
    Slot& slot = shares_[index];
    if (shared_ && slot.owner != ranks::own()) return;
    const Tensor& gradient = gradients.at(slot.name);
    update(slot, slot.layer ? gradient.narrow(0, *slot.layer, 1) : gradient, controls[static_cast<int64_t>(index)],
           step);
  };
  // Threads share each operation on a large parameter. The small ones they take whole, the largest first.
  std::atomic<size_t> next = 0;
  while (next < shares_.size() && shares_[next].parameter.numel() >= kLargeParameter) take(next++);
  at::parallel_for(0, slots_.front().parameter.is_cpu() ? at::get_num_threads() : 1, 1, [&](int64_t, int64_t) {
    for (size_t index = next++; index < shares_.size(); index = next++) take(index);
  });
}

void Optimizer::step(const Tensors& gradients, double rate_factor) {
  const int64_t step = steps();
  const Tensors inputs{{"controls", controls(rate_factor)}};
  const auto work = [&](const Tensors& on_device) {
    update_all(gradients, on_device.at("controls"), step);
    return Tensor();
  };
  const bool soap = rule_ == Rule::kSoap;
  if (soap && step % kStepsPerBasis == 0) {
    work(moved(inputs, device_of(parameters_)));  // matrix decompositions wait for the device
  } else {
    std::vector<int64_t> variant{soap && step % kStepsPerFactorUpdate == 0};
    for (const auto& [name, gradient] : gradients) variant.push_back(reinterpret_cast<intptr_t>(gradient.data_ptr()));
    replay_.run(inputs, variant, work);
  }
  steps_.add_(1);
  if (!shared_) return;
  std::vector<std::pair<Tensor, int64_t>> owned;
  owned.reserve(shares_.size());
  for (const Slot& slot : shares_) owned.emplace_back(slot.parameter, slot.owner);
  ranks::spread(owned);
}

}  // namespace fieldcast
