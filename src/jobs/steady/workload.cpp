#include "jobs/steady/workload.h"

#include "base/check.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "data/variables.h"
#include "jobs/planning.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kFewestCases = 4;
constexpr double kSecondsPerStep = 0.01;
constexpr double kMostShareForMirrors = 0.1;       // of the budget
constexpr int64_t kMostPointsToMirror = 30000000;  // over all cases, since their images take as much memory again

int64_t held_back(int64_t cases, double share) {
  const auto of_all = [&](double part) { return static_cast<int64_t>(std::ceil(part * static_cast<double>(cases))); };
  const int64_t count = share > 0 ? of_all(share) : std::max(std::min<int64_t>(of_all(0.15), 24), of_all(0.05));
  return std::clamp<int64_t>(count, 1, cases - 2);
}

// Cases that a starting model has `learned` cannot judge it, so they are held back only if there are no others.
void hold_back(Workload& work, const Tensor& learned, double share, Observer& observer) {
  Tensor order = work.random["validation"].subset(work.cases, work.cases);
  order = at::cat({order.masked_select(~learned.take(order)), order.masked_select(learned.take(order))});
  const int64_t unseen = count_true(~learned);
  if (unseen == 0)
    observer.note("the starting model was fitted on all these cases, so the scores and intervals flatter it");
  const int64_t held =
      std::min(held_back(work.cases, share), unseen > 0 && unseen < work.cases ? (unseen + 1) / 2 : work.cases);
  work.validation = std::get<0>(order.slice(0, 0, held).sort());
  work.training = std::get<0>(order.slice(0, held).sort());
}

Tensor indices_of(const Domain& domain, const Reference& reference) {
  if (!reference.rows.defined() || reference.rows.size(0) != domain.points.size(0) || domain.rows.defined() ||
      std::ssize(domain.layout) != reference.unit.size(1))
    return {};
  std::vector<Tensor> along;
  along.reserve(domain.layout.size());
  for (const Dimension& dimension : domain.layout) along.push_back(at::linspace(0, 1, dimension.size, at::kFloat));
  return at::stack(at::meshgrid(along, "ij"), -1).view({-1, std::ssize(along)}).index_select(0, reference.rows);
}

// Each case but the first is freed as it is read. `solved` receives the numbers of those that are kept.
std::vector<Specimen> specimens_of(Cases& cases, const Schema& schema, std::vector<int64_t>& solved,
                                   Observer& observer) {
  std::vector<Specimen> specimens;
  for (int64_t c = 0; c < cases.count(); ++c) {
    Specimen specimen = schema.scaled(cases, c, true);
    cases.cases[c].values = Tensor();
    if (c > 0) cases.cases[c].domain = {};
    if (count_true(~specimen.targets.isnan()) == 0) {
      observer.note(fmt::format("the case {} has no solution, so it is left out", specimen.name));
      continue;
    }
    // Cases on one set of points keep one copy of it.
    if (!specimens.empty() && specimen.unit.equal(specimens[0].unit)) specimen.unit = specimens[0].unit;
    specimens.push_back(std::move(specimen));
    solved.push_back(c);
  }
  if (std::ssize(specimens) < kFewestCases)
    reject("{} has {} solved case(s), and a fit needs {} at least", cases.source, specimens.size(), kFewestCases);
  return specimens;
}

// Frees what neither the default network nor the classical methods learn from.
void lighten(Problem& problem, const Reference& reference) {
  problem.specimen.sizes = Tensor();
  if (reference.meshing == Meshing::kFree) {
    problem.solution = solution_of(problem);
    problem.placement.to_sites = {};
  } else {
    problem.specimen.unit = Tensor();
    problem.placement.sites = reference.sites;
  }
}

void say_what_varies(const Workload& work, const std::string& source, Observer& observer) {
  const Survey& survey = work.survey;
  if (as_number(at::stack(collected(work.problems, work.training, [](const Problem& one) { return one.code; }))
                    .abs()
                    .sum()) == 0) {
    reject(
        "{}: no input field or parameter differs between the cases, nor a shape as far as their points show, so "
        "nothing "
        "tells them apart; add their parameters with --parameters, or name fewer targets",
        source);
  }
  if (survey.reference.meshing == Meshing::kFree && survey.shapes.rank() == 0) {
    observer.note(
        "the cases' points differ, but show no change of shape at their spacing; if it does change, give "
        "its parameters too");
  }
  std::vector<std::string> inputs = names_of(survey.schema.inputs.variables);
  std::ranges::copy(names_of(survey.schema.parameters.variables), std::back_inserter(inputs));
  if (survey.shapes.rank() > 0) inputs.insert(inputs.begin(), "the shape");
  const std::array<const char*, 3> meshes{"one set of points", "one mesh whose nodes move", "meshes of their own"};
  observer.note(fmt::format("learning {} from {}, on {}", fmt::join(names_of(survey.schema.targets.variables), ", "),
                            fmt::join(inputs, ", "), meshes.at(static_cast<size_t>(survey.reference.meshing))));
}

}  // namespace

Workload Workload::prepare(Cases cases, const std::vector<std::string>& targets, const Settings& settings,
                           const FitPlan& plan, double seconds, Observer& observer, const Inheritance* inherited) {
  const bool fresh = inherited == nullptr;
  Workload work{.survey = fresh ? Survey{Schema::fit(cases, targets, observer)} : inherited->survey,
                .random = Random(plan.seed),
                .device = plan.device,
                .steps = plan.steps,
                .deadline = deadline_of(plan, seconds),
                .core_seconds = seconds * at::get_num_threads()};
  Survey& survey = work.survey;
  std::vector<int64_t> solved;
  std::vector<Specimen> specimens = specimens_of(cases, survey.schema, solved, observer);
  return_freed_memory();
  if (fresh) survey.reference = Reference::fit(specimens, survey.schema.space, work.random["reference"]);
  return_freed_memory();
  work.mesh_indices = indices_of(cases.cases[0].domain, survey.reference);
  work.cases = std::ssize(specimens);

  hold_back(work, fresh ? at::zeros({work.cases}, at::kBool) : inherited->learned.take(at::tensor(solved)),
            settings.number("validation.share"), observer);

  // By sizes and not by the clock, so that a resumed fit decides alike.
  const int64_t points = specimens[0].unit.size(0);
  const bool free = survey.reference.meshing == Meshing::kFree;
  const double cost = static_cast<double>(std::min<int64_t>(work.cases, 400) * points) * (free ? 1e-5 : 1e-6);
  const bool seeks_mirror = !fresh ? inherited->mirror.has_value()
                                   : settings.flag("symmetry") && cost < kMostShareForMirrors * work.core_seconds &&
                                         work.cases * points <= kMostPointsToMirror;
  work.problems = made_in_parallel<Problem>(work.cases, [&](int64_t c) {
    const Specimen own = std::exchange(specimens[c], {});
    Problem problem = survey.pose(free ? own.at(canonical_order(own.unit)) : own, fresh);
    if (count_true(work.validation == c) == 0 && !seeks_mirror && settings.text("field.codes") != "meta")
      lighten(problem, survey.reference);
    return problem;
  });
  return_freed_memory();
  if (seeks_mirror) {
    if (const auto mirror = fresh ? Mirror::find(survey, work.problems, work.training) : inherited->mirror) {
      work.mirror = mirror;
      observer.note(fmt::format("the cases look alike with {}, so the network learns from their images too",
                                mirror->description(survey.schema.space)));
      std::ranges::move(
          made_in_parallel<Problem>(work.cases, [&](int64_t c) { return mirror->image(survey, work.problems[c]); }),
          std::back_inserter(work.problems));
    }
  }
  survey.fit_codes(work.problems, work.with_images(work.training), work.random["codes"]);
  say_what_varies(work, cases.source, observer);
  return work;
}

double Workload::nominal_seconds() const {
  if (!device.is_cpu()) return INFINITY;
  return steps ? static_cast<double>(*steps) * kSecondsPerStep : core_seconds;
}

Budget Workload::budget(double share, int64_t useful, int64_t own) const {
  if (!deadline) return {steps.value_or(own), std::nullopt};
  return {useful, after(now(), share * seconds_left())};
}

}  // namespace fieldcast::steady
