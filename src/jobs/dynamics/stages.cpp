#include "jobs/dynamics/stages.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "train/batches.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kPolishRate = 0.1;
constexpr int64_t kFramesPerCodeEntry = 24;  // with fewer, the field could learn them by heart

Stage stage_for(const Lesson& lesson, const Settings& settings, std::vector<Group> groups, Schedule published,
                const Batches& batches) {
  const bool soap = settings.text("optimizer") == "soap";
  for (Group& group : groups) group.rate *= lesson.polish ? kPolishRate : 1;
  return {.name = lesson.name,
          .groups = groups,
          .rule = soap ? Rule::kSoap : Rule::kAdam,
          .schedule = soap ? Schedule::kLinear : published,
          .log_loss = soap,
          .steps_per_epoch = batches.per_epoch()};
}

std::vector<Group> field_groups(const Settings& settings, const marble::Field& field) {
  std::vector<Group> groups;
  for (const auto& [name, weight] : field.weights()) {
    const char* const key =
        name == "Phi" ? "field.grid_rate" : (name == "A" || name == "a" ? "field.hyper_rate" : "field.rate");
    groups.push_back({{{name, weight}}, settings.number(key), 0, settings.number("field.clamp")});
  }
  return groups;
}

// [B, n] when each frame draws its own points; [1, n] when one subset serves the batch.
Tensor draw_points(const Settings& settings, int64_t sites, int64_t samples, const Random& random) {
  const int64_t own = settings.integer("field.points");
  if (own > 0 && own < sites) return random.integers(samples * own, sites).view({samples, own});
  const double share = own > 0 ? 1 : settings.number("field.augmentation");
  const auto count = std::max<int64_t>(1, static_cast<int64_t>(share * static_cast<double>(sites) + 1e-9));
  return (count == sites ? at::arange(sites) : random.subset(count, sites)).unsqueeze(0);
}

Tensor rows_at(const Tensor& table, const Tensor& indices) {
  return table.index_select(0, indices.flatten()).unflatten(0, indices.sizes());
}

Loss decoding_loss(const marble::Field& field, const Tensor& unit, const Tensor& codes, const Tensor& values) {
  const ops::Targets targets = marble::targets_of(values);
  return {field.squared_error(field.locate(unit), codes, targets), as_number(targets.weights.sum()),
          values.size(0) * values.size(1)};
}

// The longest window, up to `wanted` frames, that the data has enough of.
Tensor longest_windows(const Tensor& usable, int64_t shortest, int64_t& length) {
  const int64_t enough = std::max<int64_t>(1, count_true(usable.any(1)) / 2);
  while (length > shortest && window_starts(usable, length).size(0) < enough) --length;
  return window_starts(usable, length);
}

}  // namespace

Stage decoder_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const Anomalies& anomalies,
                    const Symmetry& symmetry, const CodeTable& table, const marble::Field& field) {
  const Tensor frames = frames_in(lesson.frames);
  const int64_t size = settings.integer("field.batch");
  // Codes of a flat space are linear in the frames, so a blend of two frames is a sample that costs nothing.
  const bool blend = !table.curved && frames.size(0) * symmetry.count() < kFramesPerCodeEntry * field.shape().code_size;
  // Repeated, so that few frames still make whole batches.
  Batches batches(frames.repeat(frames.size(0) < 8 * size ? size : 1), size, work.random[lesson.name]["order"]);
  Stage stage = stage_for(lesson, settings, field_groups(settings, field), Schedule::kConstant, batches);
  const Tensor unit = work.survey.sites.unit.to(at::kFloat);
  const Tensor all_codes = table.codes.flatten(0, 1);

  stage.loss = [&, batches, frames, blend, unit, all_codes](const Step& step) mutable {
    const Tensor chosen = batches.at_step(step.index);
    const int64_t samples = chosen.size(0);
    const Tensor points = draw_points(settings, unit.size(0), samples, step.random["points"]);
    const Tensor shifts = step.random["shifts"].integers(samples, symmetry.count());
    Tensor codes = all_codes.index_select(0, shifts * work.frames.count() + chosen);
    Tensor values = anomalies.read(chosen, points);
    if (blend) {
      const Tensor others = frames.index_select(0, step.random["others"].integers(samples, frames.size(0)));
      const Tensor angles = step.random["angles"].uniform({samples, 1}, std::numbers::pi);
      codes = codes * angles.cos() + all_codes.index_select(0, shifts * work.frames.count() + others) * angles.sin();
      values = values * angles.cos().unsqueeze(2) + anomalies.read(others, points) * angles.sin().unsqueeze(2);
    }
    // The shifted frame has this frame's readings, at sites that are shifted back.
    Tensor places = rows_at(unit, points);
    if (symmetry.count() > 1) places = places - symmetry.offsets.to(at::kFloat).index_select(0, shifts).unsqueeze(1);
    return decoding_loss(field, places, codes, values);
  };

  const Tensor held = thinned(frames_in(work.split.validation), work.core_seconds < 200 ? 64 : 256);
  const int64_t count = std::min<int64_t>(unit.size(0), 256);
  const Tensor points = work.random["field validation"].integers(held.size(0) * count, unit.size(0)).view({-1, count});
  stage.validate = [&field, places = rows_at(unit, points), codes = table.codes[0].index_select(0, held),
                    values = anomalies.read(held, points)] {
    const Loss loss = decoding_loss(field, places, codes, values);
    return as_number(loss.sum) / std::max(loss.count, 1.);
  };
  return stage;
}

Stage meta_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const Anomalies& anomalies,
                 const Network& network) {
  Batches batches(frames_in(lesson.frames), settings.integer("field.batch"), work.random[lesson.name]["order"]);
  std::vector<Group> groups = field_groups(settings, network.field);
  groups.push_back({{{"alpha", network.alpha}}, settings.number("encoder.alpha_rate")});
  Stage stage = stage_for(lesson, settings, groups, Schedule::kConstant, batches);
  stage.loss = [&, batches](const Step& step) mutable {
    const Tensor chosen = batches.at_step(step.index);
    const Tensor points = draw_points(settings, work.frames.points(), chosen.size(0), step.random["points"]);
    const ops::Points located = network.field.locate(rows_at(work.survey.sites.unit, points));
    return Loss{
        marble::meta_loss(network.field, located, anomalies.read(chosen, points), network.alpha, network.encoder_steps),
        static_cast<double>(chosen.size(0)), chosen.size(0) * points.size(1)};
  };
  return stage;
}

Stage dynamics_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const Tensor& states,
                     const Network& network) {
  const int64_t given = work.history;
  int64_t length = given + settings.integer("dynamics.rollout");
  const Tensor long_windows = longest_windows(lesson.frames, given + 1, length);
  const Tensor shift_rows = at::arange(lesson.shifted ? states.size(0) : 1).unsqueeze(1) * states.size(1);
  const auto batches_of = [&](const Tensor& windows) {
    return Batches((shift_rows + windows).flatten(), settings.integer("dynamics.batch"),
                   work.random[lesson.name]["order"]);
  };
  Batches long_batches = batches_of(long_windows);
  Batches short_batches = batches_of(window_starts(lesson.frames, given + 1));

  std::vector<Group> groups;
  for (const auto& [name, weight] : network.ode.weights()) {
    const bool linear = name == "W_L" || name == "memory" || weight.dim() < 2;
    groups.push_back(
        {{{name, weight}}, settings.number("dynamics.rate"), linear ? 0 : settings.number("dynamics.decay")});
  }
  Stage stage = stage_for(lesson, settings, groups, Schedule::kPlateau, long_batches);
  stage.may_give_up = stage.rule == Rule::kSoap;
  const double one_step_share = lesson.polish ? 0 : settings.number("dynamics.one_step_share");
  const int64_t epochs = settings.integer("dynamics.epochs");

  stage.loss = [=, &settings, &network, table = states.flatten(0, 1)](const Step& step) mutable {
    const bool one_step = step.fraction < one_step_share;
    const int64_t frames = one_step ? given + 1 : length;
    const Tensor firsts = (one_step ? short_batches : long_batches).at_step(step.index);
    const int64_t own_epoch = step.index / long_batches.per_epoch();
    const double epoch = epochs > 0 ? step.fraction * static_cast<double>(epochs) : static_cast<double>(own_epoch);
    const double chance = lesson.polish ? 0 : marble::restart_chance(settings.number("dynamics.sampling"), epoch);
    std::vector<bool> restarts(frames);
    for (int64_t t = 0; t < frames; ++t) restarts[t] = step.random["restarts"].unit(t) < chance;
    const Tensor windows = rows_at(table, firsts.unsqueeze(1) + at::arange(frames));
    // The given frames count too, with no error, as in the published loss.
    return Loss{network.ode.window_error(windows, given, restarts), static_cast<double>(windows.numel())};
  };
  stage.validate = [&network, held = work.validation_of(states[0])] {
    return held.error_of(network.roll(held.history, held.leads()).states);
  };
  return stage;
}

}  // namespace fieldcast::dynamics
