#include "jobs/model_shapes.h"

#include "base/check.h"
#include "base/text.h"
#include "marble/field.h"
#include "marble/latent_ode.h"
#include "omnifield/network.h"

namespace fieldcast {
namespace {

double real(int64_t size) { return static_cast<double>(size); }

}  // namespace

void ModelShapes::require(bool holds, std::string_view what) const {
  if (!holds) reject("{} is damaged: {} does not fit the rest of the model; fit it anew", path_.string(), what);
}

double ModelShapes::value_of(const std::string& size) const {
  double sum = 0;
  for (const std::string& term : split(size, '+')) {
    double product = 1;
    for (const std::string& factor : split(term, '*')) {
      const std::optional<double> number = parse_number(factor);
      product *= number ? *number : sizes_.at(factor);
    }
    sum += product;
  }
  return sum;
}

bool ModelShapes::has_type(const Tensor& tensor, const std::string& type) const {
  static const std::map<std::string, at::ScalarType> types{
      {"f32", at::kFloat}, {"f64", at::kDouble}, {"flag", at::kBool}, {"int", at::kLong}};
  if (type == "real") return tensor.is_floating_point();
  const std::vector<std::string> parts = split(type, '<');
  return tensor.scalar_type() == types.at(parts[0]) &&
         (parts.size() == 1 || count_true((tensor < 0) | (tensor >= value_of(parts[1]))) == 0);
}

void ModelShapes::need_one(const std::string& prefix, std::string_view form) {
  const std::vector<std::string> words = split(form, ' ');
  const bool optional = words[0].ends_with('?');
  const std::string name = prefix + words[0].substr(0, words[0].size() - (optional ? 1 : 0));
  if (!has(name)) {
    if (!optional) reject("{} is damaged: it lacks the tensor {}; fit it anew", path_.string(), name);
    return;
  }
  const Tensor& tensor = tensors_.at(name);
  bool fits = tensor.dim() + 2 == std::ssize(words) && has_type(tensor, words[1]);
  for (int64_t axis = 0; fits && axis < tensor.dim(); ++axis) {
    const std::string& size = words[axis + 2];
    if (size == "_") continue;
    if (size.find_first_of("+*0123456789") == std::string::npos) sizes_.try_emplace(size, real(tensor.size(axis)));
    fits = value_of(size) == real(tensor.size(axis));
  }
  require(fits, fmt::format("the tensor {}, of the shape {},", name, tensor.sizes().vec()));
}

void ModelShapes::need(const std::string& prefix, std::initializer_list<std::string_view> forms) {
  for (const std::string_view form : forms) need_one(prefix, form);
}

void ModelShapes::linear_layers(const std::string& prefix) {
  for (const auto& [name, weight] : under(tensors_, prefix + "W_")) {
    sizes_.erase("out");
    need(prefix, {"W_" + name + " f32 out _", "b_" + name + " f32 out"});
  }
}

void ModelShapes::field(const std::string& prefix, const marble::FieldShape& shape) {
  using marble::Modulation;
  double nodes = 1;
  bool sound = shape.layers > 0 && shape.width > 0 && shape.outputs > 0 && !shape.axes.empty();
  for (const marble::FieldAxis& axis : shape.axes) {
    nodes *= real(axis.nodes);
    sound = sound && axis.nodes > 0;
  }
  require(sound && nodes < 0x1p31, "the shape of its field");
  const bool spatial = shape.modulation == Modulation::kSpatial;
  const bool global = shape.modulation == Modulation::kGlobal;
  let("layers", real(shape.layers));
  let("width", real(shape.width));
  let("outputs", real(shape.outputs));
  let("code", spatial ? real(shape.layers) * nodes : real(shape.code_size));
  let("mixed", real(global ? shape.width : shape.bases));
  let("grid", nodes * real(shape.modulation == Modulation::kGridMix ? shape.width : 1));
  need(prefix, {"W_1 f32 width _", "W_out f32 outputs width"});
  for (int64_t l = 2; l <= shape.layers; ++l) need_one(prefix, fmt::format("W_{} f32 width width", l));
  linear_layers(prefix);
  if (!spatial) need(prefix, {"A f32 layers*mixed code", "a f32 layers*mixed"});
  if (!spatial && !global) need_one(prefix, "Phi f32 layers mixed grid");
}

void ModelShapes::ode(const std::string& prefix, const marble::OdeShape& shape) {
  let("state", real(shape.code_size));
  let("drive", real(shape.drive_size));
  let("width", real(shape.width));
  let("memory", real(shape.memory));
  let("rates", real(shape.rates));
  if (shape.velocity == marble::Velocity::kMlp) {
    need(prefix, {"W_1 f32 width state+drive", "W_2 f32 width width", "W_3 f32 width width", "W_4 f32 state width",
                  "beta f32 3"});
  } else {
    need(prefix,
         {"W_P f32 width state+drive", "W_Q f32 width state+drive", "W_L f32 state state+drive", "W f32 state width"});
    if (shape.rates > 0) need_one(prefix, "rates f32 state rates*state");
  }
  linear_layers(prefix);
  if (shape.memory > 0) need_one(prefix, "memory f32 state memory*state");
  if (shape.coupling.added > 0) need_one(prefix, "coupling f32 state _");
}

void ModelShapes::omnifield(const std::string& prefix, const omnifield::Shape& shape) {
  // A new network shows every shape. It is made only once the file is known to be about as large.
  double stored = 0;
  for (const auto& [name, tensor] : under(tensors_, prefix)) stored += real(tensor.numel());
  const std::vector<int64_t> sizes{shape.variables,     shape.coordinates, shape.inputs,      shape.embedding,
                                   shape.latents,       shape.width,       shape.cross.count, shape.cross.width,
                                   shape.self.count,    shape.self.width,  shape.stages,      shape.space_features,
                                   shape.time_features, shape.outputs};
  const double inner = real(shape.cross.count) * real(shape.cross.width);
  const double query = real(shape.space_features) + real(shape.time_features);
  const double width = real(shape.width);
  const double block = width * (width + real(shape.self.count) * real(shape.self.width));
  const double stage =
      block + width * real(shape.latents) + inner * (width + real(shape.embedding) + real(shape.space_features));
  const double own = real(shape.embedding) * (real(shape.embedding) + real(shape.inputs)) + real(shape.stages) * stage +
                     query * (inner + real(shape.outputs) + (shape.decoder_feed_forward ? query : 0));
  const double feedback =
      shape.feedback == omnifield::Feedback::kAdded ? 0 : real(shape.stages - 1) * width * width * real(shape.latents);
  const double least = real(shape.variables) * own + real(shape.trunk_layers) * block +
                       real(shape.coordinates) * real(shape.space_features) +
                       feedback * (shape.feedback == omnifield::Feedback::kOwnMap ? real(shape.variables) : 1);
  require(std::ranges::min(sizes) > 0 && shape.trunk_layers >= 0 && least <= stored, "the shape of its network");
  const omnifield::Network model(shape, {.latents = omnifield::Start::Latents::kRandom}, Random(0));
  for (const auto& [name, weight] : model.weights())
    need_one(prefix, fmt::format("{} f32 {}", name, fmt::join(weight.sizes(), " ")));
}

}  // namespace fieldcast
