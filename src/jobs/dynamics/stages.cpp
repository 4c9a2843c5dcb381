#include "jobs/dynamics/stages.h"

#include <algorithm>
#include <cmath>

#include "base/ranks.h"
#include "jobs/field_settings.h"
#include "train/batches.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kPolishRate = 0.1;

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

std::vector<Group> groups_of(const Settings& settings, const std::vector<marble::Field>& fields) {
  std::vector<Group> groups;
  for (size_t f = 0; f < fields.size(); ++f)
    std::ranges::move(field_groups(settings, fields[f], field_prefix(f)), std::back_inserter(groups));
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

// A slice of per-sample rows, or the one row that all samples share.
Tensor part_of(const Tensor& rows, int64_t first, int64_t stop) {
  return rows.size(0) == 1 ? rows : rows.slice(0, first, stop);
}

Loss decoding_loss(const marble::Field& field, const FieldSample& sample) {
  const ops::Targets targets = marble::targets_of(sample.values);
  return {.sum = field.squared_error(field.locate(sample.unit), sample.codes, targets),
          .points = sample.values.size(0) * sample.values.size(1),
          .counted = targets.weights.sum()};
}

// The draws of some samples of a batch.
Tensors slice_of(Tensors draws, int64_t first, int64_t stop) {
  for (auto& [name, rows] : draws) {
    if (name != "between") rows = name == "points" ? part_of(rows, first, stop) : rows.slice(0, first, stop);
  }
  // Only the first samples have any.
  if (draws.contains("modes") && draws["modes"].size(0) == 0) draws.erase("modes");
  return draws;
}

// Each rank rolls its share of the windows out.
double rolled_error(const Network& network, const CodeWindows& held) {
  const auto [first, stop] = ranks::share_of(held.history.size(0));
  const Tensor states = at::zeros(held.future.sizes(), held.future.options());
  if (first < stop) {
    const Tensor drives = held.drives.defined() ? held.drives.slice(0, first, stop) : Tensor();
    states.slice(0, first, stop).copy_(network.roll(held.history.slice(0, first, stop), held.leads(), drives).states);
  }
  ranks::sum(states);
  return held.error_of(states);
}

// A sum over the fields, so that each has the gradient that it would have alone.
Tensor meta_loss(const Network& network, const Tensor& unit, const Tensor& values) {
  const ops::Points points = network.field().locate(unit);
  std::vector<Tensor> parts = values.chunk(std::ssize(network.fields), 2);
  for (size_t f = 0; f < parts.size(); ++f)
    parts[f] = marble::meta_loss(network.fields[f], points, parts[f], network.alpha, network.encoder_steps);
  return at::stack(parts).sum();
}

// The longest window, up to `wanted` frames, that the data has enough of.
Tensor longest_windows(const Tensor& usable, int64_t shortest, int64_t& length) {
  const int64_t enough = std::max<int64_t>(1, count_true(usable.any(1)) / 2);
  while (length > shortest && window_starts(usable, length).size(0) < enough) --length;
  return window_starts(usable, length);
}

}  // namespace

Stage decoder_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const FieldSamples& samples,
                    const marble::Field& field) {
  const Tensor frames = frames_in(lesson.frames);
  const int64_t size = settings.integer("field.batch");
  const int64_t sites = work.frames.points();
  // Repeated, so that few frames still make whole batches.
  Batches batches(frames.repeat(frames.size(0) < 8 * size ? size : 1), size, work.random[lesson.name]["order"]);
  Stage stage = stage_for(lesson, settings, groups_of(settings, {field}), Schedule::kConstant, batches);
  stage.draw = [&, batches, sites](const Step& step) mutable {
    const Tensor chosen = batches.at_step(step.index);
    return samples.draw(chosen, draw_points(settings, sites, chosen.size(0), step.random["points"]), step.random);
  };
  stage.assemble = [&](const Tensors& draws) {
    return Batch{draws.at("frames").size(0), [&, draws](int64_t first, int64_t stop) {
                   return decoding_loss(field, samples.varied(slice_of(draws, first, stop)));
                 }};
  };

  const Tensor held = thinned(frames_in(work.split.validation), work.core_seconds < 200 ? 64 : 256);
  const int64_t count = std::min<int64_t>(sites, 256);
  const Tensor points = work.random["field validation"].integers(held.size(0) * count, sites).view({-1, count});
  const auto [first, stop] = ranks::share_of(held.size(0));
  std::optional<FieldSample> own;
  if (first < stop)
    own = samples.plain(held.slice(0, first, stop).to(work.device), points.slice(0, first, stop).to(work.device));
  stage.validate = [&field, own] {
    const Tensor totals = at::zeros({2}, at::kDouble);
    if (own) {
      const Loss loss = decoding_loss(field, *own);
      totals.copy_(at::tensor({as_number(loss.sum), as_number(loss.counted)}, at::kDouble));
    }
    ranks::sum(totals);
    return as_number(totals[0] / totals[1].clamp_min(1));
  };
  return stage;
}

Stage meta_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const Anomalies& anomalies,
                 const Network& network) {
  Batches batches(frames_in(lesson.frames), settings.integer("field.batch"), work.random[lesson.name]["order"]);
  std::vector<Group> groups = groups_of(settings, network.fields);
  groups.push_back({{{"alpha", network.alpha}}, settings.number("encoder.alpha_rate")});
  Stage stage = stage_for(lesson, settings, groups, Schedule::kConstant, batches);
  stage.draw = [&, batches](const Step& step) mutable {
    const Tensor chosen = batches.at_step(step.index);
    return Tensors{{"frames", chosen},
                   {"points", draw_points(settings, work.frames.points(), chosen.size(0), step.random["points"])}};
  };
  stage.assemble = [&network, data = anomalies.sampled_on(work.device),
                    unit = work.survey.sites.unit.to(work.device)](const Tensors& draws) {
    return Batch{draws.at("frames").size(0), [&, draws](int64_t first, int64_t stop) {
                   const Tensor own = part_of(draws.at("points"), first, stop);
                   const Tensor sum =
                       meta_loss(network, rows_at(unit, own), data.read(draws.at("frames").slice(0, first, stop), own));
                   return Loss{sum, static_cast<double>(stop - first), (stop - first) * own.size(1)};
                 }};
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
    const bool linear = name == "W_L" || name == "memory" || name == "coupling" || weight.dim() < 2;
    groups.push_back(
        {{{name, weight}}, settings.number("dynamics.rate"), linear ? 0 : settings.number("dynamics.decay")});
  }
  Stage stage = stage_for(lesson, settings, groups, Schedule::kPlateau, long_batches);
  stage.may_give_up = stage.rule == Rule::kSoap;
  const double one_step_share = lesson.polish ? 0 : settings.number("dynamics.one_step_share");
  const int64_t epochs = settings.integer("dynamics.epochs");

  stage.slice_by_thread = true;
  stage.draw = [=, &settings](const Step& step) mutable {
    const bool one_step = step.fraction < one_step_share;
    const int64_t frames = one_step ? given + 1 : length;
    const Tensor firsts = (one_step ? short_batches : long_batches).at_step(step.index);
    const int64_t own_epoch = step.index / long_batches.per_epoch();
    const double epoch = epochs > 0 ? step.fraction * static_cast<double>(epochs) : static_cast<double>(own_epoch);
    const double chance = lesson.polish ? 0 : marble::restart_chance(settings.number("dynamics.sampling"), epoch);
    Tensors draws{{"frames", firsts.unsqueeze(1) + at::arange(frames)}};
    if (chance == 0) return draws;
    std::vector<double> units(frames);
    for (int64_t t = 0; t < frames; ++t) units[t] = step.random["restarts"].unit(t);
    draws["restarts"] = at::tensor(units, at::kDouble) < chance;
    return draws;
  };
  stage.assemble = [&network, given, table = states.flatten(0, 1).to(work.device),
                    drives = work.drives.to(work.device)](const Tensors& draws) {
    const Tensor windows = rows_at(table, draws.at("frames"));
    const Tensor restarts = draws.contains("restarts") ? draws.at("restarts") : Tensor();
    const Tensor driven = drives.size(1) > 0 ? rows_at(drives, draws.at("frames").remainder(drives.size(0))) : Tensor();
    // The given frames count too, with no error, as in the published loss.
    return Batch{windows.size(0), [&network, windows, given, restarts, driven](int64_t first, int64_t stop) {
                   const Tensor some = windows.slice(0, first, stop);
                   const Tensor own = driven.defined() ? driven.slice(0, first, stop) : driven;
                   return Loss{network.ode.window_error(some, given, restarts, own), static_cast<double>(some.numel())};
                 }};
  };
  stage.validate = [&network, held = work.validation_of(states[0])] { return rolled_error(network, held); };
  return stage;
}

}  // namespace fieldcast::dynamics
