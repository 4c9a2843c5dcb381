// Times the C interface on a model of one field over the unit square, such as the Navier-Stokes one:
//
//   fieldcast simulate navier-stokes -o flow.nc --runs 64
//   fieldcast fit dynamics flow.nc -o flow.safetensors --steps 20
//   cmake --build build/cmake --target bench_embedding && build/bin/bench_embedding flow.safetensors
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <random>
#include <stdexcept>
#include <vector>

#include "fieldcast/fieldcast.h"

namespace {

constexpr int kSide = 64;
constexpr size_t kQueries = 1000;
constexpr int kRepeats = 41;

void check(int status) {
  if (status != FIELDCAST_OK) throw std::runtime_error(fieldcast_error());
}

void report(const char* name, const std::function<void()>& work) {
  work();
  std::vector<double> times;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const auto began = std::chrono::steady_clock::now();
    work();
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
  }
  std::ranges::sort(times);
  std::printf("| %s | %.2f |\n", name, times[kRepeats / 2]);
}

void time_calls(fieldcast_state* state, double step) {
  std::vector<double> grid;
  std::vector<double> frame;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      grid.insert(grid.end(), {1. * column / kSide, 1. * row / kSide});
      frame.push_back(std::sin(2 * M_PI * (row + column) / kSide) + 0.3 * std::cos(4 * M_PI * row / kSide));
    }
  }
  std::vector<double> points(2 * kQueries);
  std::vector<double> mean(kQueries);
  std::vector<double> deviation(kQueries);
  std::mt19937 generator(0);  // NOLINT(bugprone-random-generator-seed): every run takes the same points
  const auto move = [&] {
    std::ranges::generate(points, [&] { return std::generate_canonical<double, 53>(generator); });
  };
  const auto give = [&] {
    check(fieldcast_give_frames(state, grid.data(), grid.size(), frame.data(), frame.size(), nullptr, 0, 0));
  };
  const auto advance = [&] { check(fieldcast_advance(state, step)); };
  const auto predict = [&](double* spread = nullptr) {
    check(fieldcast_predict(state, points.data(), points.size(), mean.data(), kQueries, spread, kQueries));
  };
  move();

  std::printf("| Call, on one thread | Median ms |\n|---|---|\n");
  report("Give a 64 x 64 frame", give);
  report("Advance a step", advance);
  report("Predict at the same 1,000 points", predict);
  report("The same, with deviations", [&] { predict(deviation.data()); });
  report("Predict at 1,000 new points", [&] {
    move();
    predict();
  });
  report("Give, advance and predict at the same points", [&] {
    give();
    advance();
    predict();
  });
}

}  // namespace

int main(int count, char** words) try {
  fieldcast_model* model = nullptr;
  fieldcast_state* state = nullptr;
  check(fieldcast_load(count > 1 ? words[1] : "flow.safetensors", &model));
  check(fieldcast_new_state(model, &state));
  time_calls(state, fieldcast_step(model));
  fieldcast_free_state(state);
  fieldcast_free_model(model);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
