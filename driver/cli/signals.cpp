#include "driver/cli/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "driver/core/error.h"

namespace refute {
namespace {

constexpr itimerspec kTimeToStop = {.it_interval = {}, .it_value = {0, 50'000'000}};
constexpr itimerspec kTimeToReport = {.it_interval = {}, .it_value = {1, 0}};
constexpr unsigned kSecondsAfterSecondSignal = 2;

// A signal handler can reach only globals. Everything else gets their tokens.
std::stop_source first_signal;
std::stop_source second_signal;
std::atomic<bool> report_is_expected = false;
// It counts the main thread's CPU time, so waiting for a program to confirm a failure is free.
timer_t computing_timer;

void on_stop_signal(int) {
  if (first_signal.request_stop()) {
    timer_settime(computing_timer, 0, report_is_expected ? &kTimeToReport : &kTimeToStop, nullptr);
  } else if (second_signal.request_stop()) {
    alarm(kSecondsAfterSecondSignal);
  }
}

// The launchers see that refute is gone, and end their programs.
void on_time_over(int) { _exit(kExitInterrupted); }

}  // namespace

void handle_signals() {
  timer_create(CLOCK_THREAD_CPUTIME_ID, nullptr, &computing_timer);  // It sends SIGALRM.
  // Without SA_RESTART, so that Ctrl-C also ends a read from the terminal.
  struct sigaction action = {};
  action.sa_handler = on_stop_signal;
  sigfillset(&action.sa_mask);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  std::signal(SIGALRM, on_time_over);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
}

void leave_time_for_report() { report_is_expected = true; }

RunContext stopped_by_signals() { return {first_signal.get_token(), second_signal.get_token()}; }

}  // namespace refute
