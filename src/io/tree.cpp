// The arrays of any HDF5 or MATLAB file as data sets.
#include "io/tree.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "base/check.h"
#include "data/block.h"
#include "data/marks.h"
#include "data/roles.h"

namespace fieldcast::io {
namespace {

using Names = std::vector<std::string>;

// The arrays under each group at the top, by their paths within it.
std::map<std::string, Names> members_of_groups(const Tree& tree) {
  std::map<std::string, Names> members;
  for (const auto& [path, array] : tree.arrays) {
    if (const size_t slash = path.find('/'); slash != std::string::npos)
      members[path.substr(0, slash)].push_back(path.substr(slash + 1));
  }
  return members;
}

// Groups are runs if they are numbered, or have an array in common. With a run axis of their own they are more
// likely to be training and test sets, which must not be joined.
Names groups_that_are_runs(const Tree& tree, const Reading& reading) {
  if (std::ranges::count(reading.axes, "run", role_of_name) > 0) return {};
  const std::map<std::string, Names> members = members_of_groups(tree);
  Names groups;
  for (const auto& [group, own] : members) {
    const auto shares = [&](const auto& other) {
      return other.first != group && std::ranges::find_first_of(own, other.second) != own.end();
    };
    if (std::isdigit(static_cast<unsigned char>(group.back())) != 0 || std::ranges::any_of(members, shares))
      groups.push_back(group);
  }
  std::ranges::sort(groups, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return groups;
}

// Under the last parts of their paths, where those differ.
Dataset dataset_of(const Tree& tree, const Names& paths, const std::string& group, const Reading& reading) {
  std::multiset<std::string> ends;
  for (const std::string& path : paths) ends.insert(Path(path).filename());
  Dataset dataset{group.empty() ? tree.source : fmt::format("{}, group {}", tree.source, group), {}};
  for (const std::string& path : paths) {
    const StoredArray& stored = tree.arrays.at(path);
    const std::string end = Path(path).filename();
    const std::string own = !group.empty() && path.starts_with(group + "/") ? path.substr(group.size() + 1) : path;
    if (ends.count(end) > 1 && group.empty() && reading.variables.empty()) {
      reject("{} has several arrays {}, such as {}; choose by path with --variables", tree.source, end, path);
    }
    const bool chosen = std::ranges::count(reading.variables, own) > 0;
    if (ends.count(end) > 1 && group.empty() && !chosen) continue;
    Array array{ends.count(end) > 1 || chosen ? own : end, {}, stored.whole()};
    for (const char* name : {"units", "long_name", "standard_name", "calendar"}) {
      if (stored.attributes.contains(name)) array.attributes[name] = stored.attributes[name];
    }
    // MATLAB has no fewer than two axes.
    if (tree.from_matlab && stored.rank() == 2 && (reading.axes.size() != 2 || array.values.numel() == 1))
      array.values = array.values.squeeze();
    if (!group.empty() && array.values.dim() == 0 && role_of_name(end).empty()) array.attributes[kParameter] = true;
    dataset.arrays.push_back(std::move(array));
  }
  return dataset;
}

// PDEBench's groups hold data(t, x[, y], channel), and their coordinates under grid.
Names grouped_axes(const Tree& tree, const std::string& group) {
  if (!tree.arrays.contains(group + "/data") || !tree.arrays.contains(group + "/grid/t")) return {};
  Names axes{"time"};
  for (const char* axis : {"x", "y", "z"}) {
    if (tree.arrays.contains(group + "/grid/" + axis)) axes.emplace_back(axis);
  }
  if (tree.arrays.at(group + "/data").rank() > std::ssize(axes)) axes.emplace_back("channel");
  return axes;
}

}  // namespace

std::pair<int64_t, int64_t> RunChoice::make(int64_t count) {
  made = true;
  return parse_range(range.empty() ? ":" : range, {"run", count});
}

void add_parameters(Dataset& dataset, const Json& attributes, Observer& observer) {
  for (const auto& [name, value] : attributes.items()) {
    if (!value.is_number() || !role_of_name(name).empty()) continue;
    std::erase_if(dataset.arrays,
                  [&](const Array& old) { return old.name == name && old.attributes.contains(kParameter); });
    if (dataset.find(name) != nullptr) continue;
    dataset.arrays.push_back({name, {}, at::scalar_tensor(value.get<double>(), at::kDouble), {{kParameter, true}}});
    observer.note(fmt::format("took the attribute {} as a parameter", name));
  }
}

std::vector<Dataset> datasets_in(const Tree& tree, const Reading& reading, RunChoice& runs, Observer& observer) {
  if (reading.axes.empty()) {
    if (std::optional<Dataset> known = benchmark_in(tree, reading, runs, observer)) return {*std::move(known)};
  }
  const Names groups = groups_that_are_runs(tree, reading);
  const std::set<std::string> is_run(groups.begin(), groups.end());
  Names shared;
  for (const auto& [path, array] : tree.arrays) {
    if (!is_run.contains(path.substr(0, path.find('/')))) shared.push_back(path);
  }
  if (groups.empty()) {
    Dataset dataset = dataset_of(tree, shared, "", reading);
    if (!dataset.arrays.empty()) add_parameters(dataset, tree.groups.at(""), observer);
    return {dataset};
  }
  const std::map<std::string, Names> members = members_of_groups(tree);
  std::vector<Dataset> datasets;
  const auto [first, stop] = runs.make(std::ssize(groups));
  for (int64_t g = first; g < stop; ++g) {
    Names paths = shared;
    for (const std::string& member : members.at(groups[g])) paths.push_back(groups[g] + "/" + member);
    Dataset& dataset = datasets.emplace_back(dataset_of(tree, paths, groups[g], reading));
    dataset.attributes = {{kNames, Names{groups[g]}}, {kAxes, grouped_axes(tree, groups[g])}};
    add_parameters(dataset, tree.groups.at(""), observer);
    add_parameters(dataset, tree.groups.at(groups[g]), observer);
  }
  return datasets;
}

}  // namespace fieldcast::io
