#include "data/sheets.h"

#include <ATen/Parallel.h>
#include <ATen/TensorUtils.h>

#include <algorithm>

#include "base/scratch.h"

namespace fieldcast {
namespace {

constexpr int64_t kValuesPerThread = 1 << 16;
constexpr int64_t kValuesAtOnce = 1 << 23;

class SheetFrames final : public FrameSource {
 public:
  SheetFrames(Sheets sheets, const Tensor& numbers) : sheets_(std::move(sheets)), numbers_(numbers.flatten(0, 1)) {}

  [[nodiscard]] Tensor read(const Tensor& frames) const override { return read(frames, {}); }
  [[nodiscard]] Tensor read(const Tensor& frames, const Tensor& points) const override {
    return sheets_.read(numbers_.index_select(0, frames), points);
  }

 private:
  Sheets sheets_;
  Tensor numbers_;
};

// Whether a field can be viewed as `shape` [runs, T, N], with no other frame's values among those of one.
bool has_compact_frames(const Tensor& field, at::IntArrayRef shape) {
  const auto strides = at::detail::computeStride(field.sizes(), field.strides(), shape);
  const auto is_outer = [&](int axis) { return shape[axis] == 1 || (*strides)[axis] >= (*strides)[2]; };
  return strides && is_outer(0) && is_outer(1);
}

}  // namespace

Tensor Sheets::add(const Tensor& field, const std::string& source) {
  points_ = c10::multiply_integers(field.sizes().slice(2));
  const std::vector shape{field.size(0), field.size(1), points_};
  const at::ScalarType type = field.scalar_type() == at::kFloat ? at::kFloat : at::kDouble;
  Tensor values = field;
  if (field.scalar_type() != type || !field.is_cpu() || !has_compact_frames(field, shape)) {
    values = roomy_empty(field.sizes(), type, "putting the axes of " + source + " in order");
    copy_in_tiles(values, field);
  }
  if (type == at::kDouble) type_ = type;
  fields_.push_back({values.view(shape), count_});
  count_ += shape[0] * shape[1];
  return at::arange(fields_.back().first, count_, at::kDouble).view({shape[0], shape[1]});
}

size_t Sheets::field_of(double number) const {
  return std::ranges::upper_bound(fields_, static_cast<int64_t>(number), {}, &Field::first) - fields_.begin() - 1;
}

void Sheets::blank(const Tensor& numbers, double code) {
  for (const double number : to_vector<double>(numbers.masked_select(~numbers.isnan()))) {
    std::vector<double>& codes = fields_[field_of(number)].codes;
    if (std::ranges::count(codes, code) == 0) codes.push_back(code);
  }
}

template <class Use>
void Sheets::visit(double number, const Use& use) const {
  if (std::isnan(number)) return use([](int64_t /*point*/) { return NAN; });
  const Field& field = fields_[field_of(number)];
  const Tensor& values = field.values;
  const auto [run, frame] = std::div(static_cast<int64_t>(number) - field.first, values.size(1));
  const int64_t offset = run * values.stride(0) + frame * values.stride(1);
  const int64_t stride = values.stride(2);
  const auto from = [&](const auto* first) {
    if (field.codes.empty()) return use([=](int64_t point) { return first[point * stride]; });
    use([=, &codes = field.codes](int64_t point) {
      const auto value = first[point * stride];
      return std::ranges::find(codes, static_cast<double>(value)) == codes.end() ? value : NAN;
    });
  };
  values.scalar_type() == at::kFloat ? from(values.const_data_ptr<float>() + offset)
                                     : from(values.const_data_ptr<double>() + offset);
}

template <class T>
void Sheets::fill(const Tensor& to, const Tensor& numbers, const Tensor& points) const {
  const int64_t count = to.size(1);
  const int64_t variables = to.size(2);
  const auto* const sheets = numbers.const_data_ptr<double>();
  const auto* const chosen = points.defined() ? points.const_data_ptr<int64_t>() : nullptr;
  const int64_t row_stride = points.defined() && points.size(0) > 1 ? count : 0;
  T* const all = to.data_ptr<T>();
  at::parallel_for(0, to.size(0), kValuesPerThread / (1 + count * variables) + 1, [&](int64_t begin, int64_t end) {
    for (int64_t sheet = begin * variables; sheet < end * variables; ++sheet) {
      const int64_t frame = sheet / variables;
      T* const out = all + frame * count * variables + sheet % variables;
      const int64_t* const own = chosen == nullptr ? nullptr : chosen + frame * row_stride;
      visit(sheets[sheet], [=](const auto& value_at) {
        for (int64_t p = 0; p < count; ++p) out[p * variables] = static_cast<T>(value_at(own == nullptr ? p : own[p]));
      });
    }
  });
}

Tensor Sheets::read(const Tensor& numbers, const Tensor& points) const {
  const Tensor chosen = points.defined() ? points.to(at::kLong).contiguous() : points;
  if (chosen.defined() && chosen.numel() > 0) {
    const auto [least, most] = std::ranges::minmax(at::ArrayRef(chosen.const_data_ptr<int64_t>(), chosen.numel()));
    TORCH_CHECK(least >= 0 && most < points_ && (chosen.size(0) == 1 || chosen.size(0) == numbers.size(0)),
                "Sheets::read: needs points [1 or B, n] below ", points_);
  }
  Tensor values = at::empty({numbers.size(0), chosen.defined() ? chosen.size(1) : points_, numbers.size(1)}, type_);
  type_ == at::kFloat ? fill<float>(values, numbers.contiguous(), chosen)
                      : fill<double>(values, numbers.contiguous(), chosen);
  release_pages();
  return values;
}

Sheets::Extents Sheets::extents(const Tensor& numbers, double except) const {
  const std::vector<double> sheets = to_vector<double>(numbers);
  const Tensor found = at::empty({3, std::ssize(sheets)}, at::kDouble);
  auto to = found.accessor<double, 2>();
  const auto scan = [&](int64_t begin, int64_t end) {
    for (int64_t sheet = begin; sheet < end; ++sheet) {
      visit(sheets[sheet], [&, count = points_, except](const auto& value_at) {
        double least = INFINITY;
        double most = -least;
        int64_t left_out = 0;
        for (int64_t p = 0; p < count; ++p) {
          const double value = value_at(p);
          if (value >= least && value <= most) continue;  // by far the most usual
          left_out += value == except ? 1 : 0;
          if (value < least && value != except) least = value;
          if (value > most && value != except) most = value;
        }
        to[0][sheet] = least;
        to[1][sheet] = most;
        to[2][sheet] = static_cast<double>(left_out);
      });
    }
  };
  const int64_t at_once = kValuesAtOnce / points_ + 1;
  for (int64_t first = 0; first < std::ssize(sheets); first += at_once) {
    at::parallel_for(first, std::min(first + at_once, std::ssize(sheets)), kValuesPerThread / points_ + 1, scan);
    release_pages();
  }
  return {found[0], found[1], found[2]};
}

std::shared_ptr<const FrameSource> frames_of(Sheets sheets, const Tensor& numbers) {
  return std::make_shared<SheetFrames>(std::move(sheets), numbers);
}

}  // namespace fieldcast
