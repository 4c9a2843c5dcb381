#pragma once

#include <filesystem>

#include "fieldcast/cases.h"
#include "frontend/requests.h"

namespace fieldcast::python {

/// Whether this build has the file formats. A wheel has only the core.
#ifdef FIELDCAST_FILES
constexpr bool kReadsFiles = true;
#else
constexpr bool kReadsFiles = false;
#endif

/// What the caller gave for one argument: files, data sets or tables, and the flags to read them by.
struct Source {
  std::vector<std::filesystem::path> paths;
  std::vector<Dataset> datasets;
  std::vector<Table> tables;
  std::optional<Table> parameters;  ///< a row for each run of the data sets
  std::string ranges;               ///< of a grid, as `grid_domain` takes them
  ReadingFlags flags;

  [[nodiscard]] bool empty() const { return paths.empty() && datasets.empty() && tables.empty(); }

  [[nodiscard]] Runs runs(Observer& observer) const;
  [[nodiscard]] Cases cases(const std::vector<std::string>& targets, Observer& observer, const Domain& like = {}) const;
  /// `fields` gets the arrays that the readings come from, unless they are in tables.
  [[nodiscard]] Readings readings(const TableReading& reading, Observer& observer,
                                  std::optional<Runs>* fields = nullptr) const;
  /// The description of whichever of those three it holds, and its text. `job` may be empty.
  [[nodiscard]] std::pair<Json, std::string> inspect(const std::string& job, Observer& observer) const;

  // These take a source of one item.
  [[nodiscard]] Domain places(const Domain& like, Observer& observer) const;
  [[nodiscard]] Dataset forcing(const std::string& calendar) const;
  /// Empty unless it holds arrays.
  [[nodiscard]] Dataset dataset() const;
  [[nodiscard]] Table table(const TableReading& reading) const;
};

}  // namespace fieldcast::python
