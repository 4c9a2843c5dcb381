// libFuzzer's entry for the parsers that are ours. FIELDCAST_FUZZ names one. Any input may be refused with an
// `InputError`; any other exception, crash, hang or undefined behaviour is a fault.
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "base/archive.h"
#include "base/check.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/tables/stamps.h"
#include "data/tables/times.h"
#include "fieldcast/dynamics.h"
#include "fieldcast/models.h"
#include "fieldcast/stations.h"
#include "fieldcast/steady.h"
#include "io/formats.h"

namespace fieldcast {
namespace {

constexpr double kMostGridPoints = 1e4;  // larger grids are valid, and only slow

const Path& scratch_file() {
  static const Path path = std::filesystem::temp_directory_path() / fmt::format("fieldcast-fuzz-{}", getpid());
  return path;
}

void archive(const std::string& bytes) {
  std::ofstream(scratch_file(), std::ios::binary) << bytes;
  read_archive(scratch_file());
}

const std::vector<Archive>& saved_models() {
  static const std::vector<Archive> models = [] {
    std::map<Path, Archive> found;
    for (const auto& entry : std::filesystem::directory_iterator(Path(__FILE__).parent_path() / "../models")) {
      if (entry.path().extension() == ".safetensors") found[entry.path()] = read_archive(entry.path());
    }
    std::vector<Archive> all;
    all.reserve(found.size());
    for (const auto& [path, model] : found) all.push_back(model);
    return all;
  }();
  return models;
}

void add_places(Json& value, std::vector<Json*>& places) {
  if (!value.is_structured()) return;
  for (Json& part : value) {
    places.push_back(&part);
    add_places(part, places);
  }
}

// Random bytes never get past the checksum, so this alters one part of a real model and saves it properly. The bytes
// are: the model, the kind of change, two for the part, and then JSON to put in its place.
void model(const std::string& bytes) {
  if (bytes.size() < 4) return;
  const auto byte = [&](size_t at) -> size_t { return static_cast<uint8_t>(bytes[at]); };
  Archive changed = saved_models()[byte(0) % saved_models().size()];
  const size_t part = 256 * byte(2) + byte(3);
  const auto entry = std::next(changed.tensors.begin(), static_cast<int64_t>(part % changed.tensors.size()));
  const Tensor tensor = at::atleast_1d(entry->second);
  const std::vector<Tensor> others{
      tensor.slice(0, 1),   tensor.slice(-1, 1), tensor.slice(0, 0, 0),       tensor.flatten(),
      tensor.to(at::kLong), tensor.unsqueeze(0), tensor.to(at::kFloat) * 1e30};
  if (const size_t kind = byte(1) % 16; kind < others.size()) {
    entry->second = others[kind];
  } else if (kind == others.size()) {
    changed.tensors.erase(entry);
  } else {
    std::vector<Json*> places;
    add_places(changed.metadata, places);
    const Json value = Json::parse(bytes.substr(4, 200), nullptr, false);
    if (value.is_discarded()) return;
    *places[part % places.size()] = value;
  }
  write_archive(scratch_file(), changed);
  const std::string job = job_of(scratch_file());
  if (job == "dynamics") DynamicsModel::load(scratch_file());
  if (job == "steady") SteadyModel::load(scratch_file());
  if (job == "stations") StationsModel::load(scratch_file());
}

void npy(const std::string& bytes) { io::parse_npy(bytes, "a", "a.npy"); }

// Units, a calendar, a time and a duration, on a line each.
void time_units(const std::string& text) {
  std::vector<std::string> lines = split(text, '\n');
  lines.resize(4);
  const Clock clock(lines[0], lines[1]);
  const double time = parse_number(lines[2]).value_or(1);
  static_cast<void>(clock.label(time));
  if (clock.dated()) static_cast<void>(clock.from_day(clock.to_day(time)) + clock.to_month(time));
  const TimeStep step = parse_duration(lines[3], clock.calendar());
  static_cast<void>(clock.label(clock.advanced(time, 3, step)) + describe(step));
}

void duration(const std::string& text) {
  steps_in(text, Clock("hours since 2000-01-01", ""), {3600, 0, true});
  describe_seconds(seconds_in(text));
}

void stamp(const std::string& text) {
  tables::scan_time_of_day(text);
  tables::scan_offset(text);
  if (const auto found = tables::scan_stamp(text))
    static_cast<void>(found->day(tables::Order::kDmy) == found->day(tables::Order::kMdy));
  iso_time(parse_time(text));
}

void grid(const std::string& text) {
  double points = 1;
  for (const std::string& axis : split(text, ',')) {
    std::vector<std::string> ends = split(axis.substr(axis.find('=') + 1), ':');
    ends.resize(3);
    const auto number = [&](size_t at) { return parse_number(ends[at]).value_or(1); };
    points *= 1 + std::abs((number(1) - number(0)) / number(2));
  }
  if (!(points > kMostGridPoints && points < 1e12)) grid_domain(text);
}

}  // namespace
}  // namespace fieldcast

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace fieldcast;
  static const std::map<std::string, void (*)(const std::string&)> parsers{
      {"archive", archive},   {"model", model}, {"npy", npy},  {"time_units", time_units},
      {"duration", duration}, {"stamp", stamp}, {"grid", grid}};
  static const char* const name = std::getenv("FIELDCAST_FUZZ");
  try {
    parsers.at(name != nullptr ? name : "")({data, size});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
