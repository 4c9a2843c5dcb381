#include "io/mesh_paths.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "base/check.h"
#include "base/text.h"
#include "io/limits.h"

namespace fieldcast::io {
namespace {

constexpr const char* kDigits = "0123456789";

// 0 for what is no mesh. In a folder, the files of a lower rank are the pieces or the outlines of the others.
int rank_of(const Path& path) {
  static const std::map<std::string, int> ranks{{".pvd", 4},  {".vtm", 3},  {".pvtu", 3}, {".pvtp", 3}, {".pvti", 3},
                                                {".pvtr", 3}, {".pvts", 3}, {".vtu", 2},  {".vtp", 2},  {".vti", 2},
                                                {".vtr", 2},  {".vts", 2},  {".vtk", 2},  {".stl", 1}};
  const auto found = ranks.find(lower_case(path.extension().string()));
  return found == ranks.end() ? 0 : found->second;
}

std::string folder_name(const Path& file) {
  return std::filesystem::absolute(file).lexically_normal().parent_path().filename();
}

// A stem without its last number, such as 12 or 0.25, and that number.
std::pair<std::string, std::optional<double>> split_number(std::string stem) {
  const size_t last = stem.find_last_of(kDigits);
  if (last == std::string::npos) return {stem, std::nullopt};
  size_t first = stem.find_last_not_of(kDigits, last) + 1;
  if (first > 1 && stem[first - 1] == '.' && stem.find_last_of(kDigits, first - 1) == first - 2)
    first = stem.find_last_not_of(kDigits, first - 2) + 1;
  const std::optional<double> number = parse_number(stem.substr(first, last + 1 - first));
  stem.erase(first, last + 1 - first);
  return {stem.substr(0, stem.find_last_not_of("_-. ") + 1), number};
}

std::vector<MeshFrame> frames_of(const Path& pvd) {
  std::map<double, std::vector<Path>> parts;
  for (const SeriesEntry& entry : mesh_module().read_series(pvd)) {
    if (std::ranges::count(parts[entry.time], entry.file) == 0) parts[entry.time].push_back(entry.file);
  }
  std::vector<MeshFrame> frames;
  for (const auto& [time, files] : parts) frames.push_back({files, time});
  return frames;
}

}  // namespace

const MeshModule& mesh_module() {
  static const MeshModule* const module = [] {
    void* const library = dlopen("$ORIGIN/libfieldcast_vtk.so", RTLD_LAZY);
    void* const entry = library == nullptr ? nullptr : dlsym(library, "fieldcast_mesh_module");
    if (entry == nullptr) throw std::runtime_error(fmt::format("cannot load the part for meshes: {}", dlerror()));
    return reinterpret_cast<decltype(&fieldcast_mesh_module)>(entry)();
  }();
  return *module;
}

bool is_mesh_file(const Path& path) { return rank_of(path) > 0; }

bool is_pvd(const Path& path) { return lower_case(path.extension().string()) == ".pvd"; }

std::vector<Path> meshes_at(const Path& path, Observer& observer) {
  if (!std::filesystem::is_directory(path)) return is_mesh_file(path) ? std::vector{path} : std::vector<Path>();
  std::vector<Path> files;
  std::vector<Path> folders;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (entry.is_directory() || is_mesh_file(entry)) (entry.is_directory() ? folders : files).push_back(entry);
  }
  const auto in_order = [](const Path& a, const Path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; };
  if (files.empty()) {
    if (std::distance(path.begin(), path.end()) > kMostNesting && !folders.empty())
      reject("{} lies over {} deep in folders, and may be in a loop of links; name the meshes themselves",
             path.string(), kMostNesting);
    std::ranges::sort(folders, in_order);
    for (const Path& folder : folders) std::ranges::move(meshes_at(folder, observer), std::back_inserter(files));
    return files;
  }
  const Path best = std::ranges::max(files, {}, rank_of);
  if (std::erase_if(files, [&](const Path& file) { return rank_of(file) < rank_of(best); }) > 0) {
    observer.note(fmt::format("where a folder has {} files, took its other meshes as their pieces or outlines",
                              best.extension().string()));
  }
  std::ranges::sort(files, in_order);
  return files;
}

std::vector<MeshSeries> series_among(const std::vector<Path>& files, bool by_number) {
  std::vector<MeshSeries> all;
  std::map<Path, size_t> known;
  std::multiset<std::string> stems;
  for (const Path& file : files) {
    read_bytes(file, 1);  // says why it cannot be read
    const auto [rest, number] = split_number(file.stem());
    const bool numbered = by_number && number && !is_pvd(file);
    const std::string stem = numbered ? rest : file.stem().string();
    const auto [place, fresh] = known.emplace(numbered ? file.parent_path() / (stem + "*") : file, all.size());
    if (fresh) {
      all.push_back({file, {stem, folder_name(file)}, {}, is_pvd(file) ? file : ""});
      stems.insert(stem);
    }
    MeshSeries& series = all[place->second];
    if (is_pvd(file)) {
      series.frames = frames_of(file);
    } else {
      series.frames.push_back({{file}, number});
      if (!fresh) series.source = place->first.string() + file.extension().string();
    }
  }
  std::multiset<std::string> folders;
  for (MeshSeries& series : all) std::ranges::stable_sort(series.frames, {}, &MeshFrame::time);
  for (const MeshSeries& series : all) folders.insert(series.names[1]);
  for (MeshSeries& series : all) {
    std::vector<std::string>& names = series.names;
    if (!names[0].empty() && stems.count(names[0]) == 1) continue;
    names[0] = folders.count(names[1]) == 1 ? names[1] : names[1] + "_" + names[0];
  }
  return all;
}

std::unique_ptr<MeshFile> open_mesh(const Path& path) {
  return mesh_module().open(is_pvd(path) ? frames_of(path).back().parts : std::vector{path});
}

}  // namespace fieldcast::io
