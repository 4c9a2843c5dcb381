#include "fieldcast/report.h"

#include <algorithm>
#include <ostream>

#include "base/check.h"
#include "base/files.h"
#include "base/text.h"
#include "report/html/page.h"

namespace fieldcast {
namespace {

// Passes everything on, and keeps each note once.
class Minutes final : public Observer {
 public:
  Minutes(Observer& observer, const std::vector<std::string>& earlier) : observer_(observer) {
    for (const std::string& text : earlier) keep(text);
  }

  void note(const std::string& text) override {
    keep(text);
    observer_.note(text);
  }
  void progress(const Progress& progress) override { observer_.progress(progress); }
  bool should_stop() override { return observer_.should_stop(); }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  void keep(const std::string& text) {
    if (std::ranges::count(notes_, text) == 0) notes_.push_back(text);
  }

  Observer& observer_;
  std::vector<std::string> notes_;
};

// `options` are those of the model's `evaluate`.
Json evaluate_into_page(const char* job, const auto& model, const auto& data, const ReportRequest& request,
                        Observer& observer, const auto&... options) {
  check_report_path(request.path);
  Minutes minutes(observer, request.notes);
  Findings findings;
  const Json result = model.evaluate(data, options..., minutes, &findings);
  const std::string page = report::page_of({{"job", job},
                                            {"model", request.model_name},
                                            {"result", result},
                                            {"fit", model.summary()},
                                            {"data", describe(data)},
                                            {"notes", minutes.notes()}},
                                           findings);
  replace_stream(request.path, [&](std::ostream& file) { file << page; });
  return result;
}

}  // namespace

void check_report_path(const Path& path) {
  if (const std::string ending = lower_case(path.extension().string()); ending != ".html" && ending != ".htm")
    reject("a report is an HTML page; name a file that ends in .html, not '{}'", path.string());
  require_writable(path);
}

Json write_report(const DynamicsModel& model, const Runs& runs, std::optional<int64_t> horizon,
                  const ReportRequest& request, Observer& observer) {
  return evaluate_into_page("dynamics", model, runs, request, observer, horizon);
}

Json write_report(const SteadyModel& model, const Cases& cases, const ReportRequest& request, Observer& observer) {
  return evaluate_into_page("steady", model, cases, request, observer);
}

Json write_report(const StationsModel& model, const Readings& readings, std::optional<int64_t> lead,
                  const ReportRequest& request, Observer& observer) {
  return evaluate_into_page("stations", model, readings, request, observer, lead);
}

}  // namespace fieldcast
