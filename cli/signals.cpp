#include "signals.h"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>
#include <thread>

#include "base/exit.h"
#include "command.h"
#include "launcher.h"

namespace fieldcast::cli {
namespace {

constexpr auto kTick = std::chrono::milliseconds(50);
constexpr int kTicksToEndByItself = 4;
// A launcher kills all ranks when one ends, so the others leave the first one time to clear up.
constexpr int kTicksForFirstRank = 200;
// `timeout` and launchers send one signal twice. After this, a second one is the user's, and ends the process at once.
constexpr int kTicksOfPatience = 20;

std::atomic<int> caught = 0;
enum class Ender : uint8_t { kNobody, kMainThread, kSignal };
std::atomic<Ender> ender = Ender::kNobody;
sem_t wake;

void on_signal(int signal) {
  caught = signal;
  sem_post(&wake);
}

bool claim(Ender who) {
  Ender earlier = Ender::kNobody;
  return ender.compare_exchange_strong(earlier, who) || earlier == who;
}

void handle_with(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
}

void end_after_signal(bool fitting) {
  while (caught == 0) sem_wait(&wake);
  const bool first = find_launch().rank == 0;
  const int grace = first ? kTicksToEndByItself : kTicksForFirstRank;
  for (int ticks = 0, idle = 0; idle < grace || !claim(Ender::kSignal); ++ticks) {
    std::this_thread::sleep_for(kTick);
    idle = ExitDelay::any() ? 0 : idle + 1;
    if (ticks == kTicksOfPatience) handle_with(SIG_DFL);
  }
  Transient::remove_all();
  if (!fitting) {
    handle_with(SIG_DFL);
    std::raise(caught);
  }
  if (first)
    std::cerr
        << "fieldcast: stopped outside training; the same command with --resume keeps any stage that was trained\n";
  _exit(kFailure);
}

}  // namespace

void watch_signals(bool fitting) {
  // A limit on a file's size then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  sem_init(&wake, 0, 0);
  std::thread(end_after_signal, fitting).detach();
  handle_with(on_signal);
}

bool stop_is_asked() { return caught != 0; }

void claim_the_ending() {
  while (!claim(Ender::kMainThread)) pause();
}

}  // namespace fieldcast::cli
