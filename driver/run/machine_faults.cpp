#include "driver/run/machine_faults.h"

#include <csignal>
#include <initializer_list>

#include "driver/core/shell_limits.h"
#include "driver/core/strings.h"
#include "driver/run/runtime/protocol.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr rlim_t kOpenFilesNeeded = 256;

using Signs = std::initializer_list<std::string_view>;

// The first line that holds one of the signs, or "".
std::string_view line_with(std::string_view text, Signs signs) {
  for (const std::string_view sign : signs) {
    const std::size_t at = text.find(sign);
    if (at == std::string_view::npos) continue;
    text.remove_prefix(text.rfind('\n', at) + 1);
    return take_line(text);
  }
  return {};
}

std::string_view missing_module(std::string_view errors) {
  errors = trim_end(errors);
  const std::string_view last = errors.substr(errors.rfind('\n') + 1);
  if (last.starts_with("ModuleNotFoundError: ")) return last;
  return contains(errors, "'MODULE_NOT_FOUND'") ? line_with(errors, {"Cannot find module"}) : "";
}

// A JVM says it on standard output.
std::string_view start_up_failure(const Outcome& outcome) {
  constexpr std::size_t kLongestReport = 4096;
  const std::string_view jvm =
      line_with(std::string_view(outcome.output).substr(0, kLongestReport),
                {"Could not reserve enough space", "Could not allocate compressed class space",
                 "insufficient memory for the Java Runtime Environment",
                 "Error occurred during initialization of VM"});
  if (!jvm.empty()) return jvm;
  return line_with(outcome.errors,
                   {"Could not create the Java Virtual Machine", "UnsupportedClassVersionError",
                    "error while loading shared libraries", "failed to reserve page summary memory",
                    "Failed to reserve virtual memory"});
}

std::optional<std::string> limit_that_was_hit(const Outcome& outcome, const Limits& limits) {
  const auto says = [&](Signs signs) { return !line_with(outcome.errors, signs).empty(); };
  const int signal = outcome.ending == Ending::signalled ? outcome.code : 0;
  if (signal == SIGXCPU || signal == SIGKILL) {
    return kCpuLimit.if_below(static_cast<rlim_t>(outcome.seconds + 1.5));
  }
  if (says({"Resource temporarily unavailable", "unable to create native thread",
            "can't start new thread", "failed to create new OS thread"})) {
    return kProcessLimit.if_low() ? kProcessLimit.if_low() : kAddressLimit.if_low();
  }
  if (!says({"std::bad_alloc", "MemoryError", "memory allocation of", "memory exhausted",
             "out of memory"})) {
    return std::nullopt;
  }
  const rlim_t needed = (limits.megabytes << 20) + sizeof(Shared);
  return kAddressLimit.if_below(needed) ? kAddressLimit.if_below(needed)
                                        : kDataLimit.if_below(needed);
}

}  // namespace

void expect_room_to_run() {
  const auto expect = [](const ShellLimit& limit, rlim_t needed) {
    if (const std::optional<std::string> name = limit.if_below(needed)) {
      throw usage_error(fmt::format("refute cannot run programs under {}; it needs at least {}. {}",
                                    *name, (needed + limit.unit - 1) / limit.unit,
                                    kHowToLiftALimit));
    }
  };
  expect(kOpenFilesLimit, kOpenFilesNeeded);
  expect(kFileSizeLimit, sizeof(Shared));  // Shared memory counts as a file.
}

void expect_no_machine_fault(const std::string& program, Culprit role, const Outcome& outcome,
                             const Limits& limits) {
  if (outcome.succeeded() || outcome.ending > Ending::signalled) return;
  if (const std::string_view line = missing_module(outcome.errors); !line.empty()) {
    throw Error(kExitUsage, role,
                fmt::format("{} imports a module that is not installed:\n{}", program, line));
  }
  if (const std::string_view line = start_up_failure(outcome); !line.empty()) {
    throw usage_error(
        fmt::format("{} cannot start on this machine:\n{}{}", program, line, low_limits_note()));
  }
  if (const std::optional<std::string> limit = limit_that_was_hit(outcome, limits)) {
    throw usage_error(fmt::format("{} was stopped by {}. {}", program, *limit, kHowToLiftALimit));
  }
}

std::optional<std::string> why_sanitizers_cannot_start() {
  const auto limit = kAddressLimit.if_low() ? kAddressLimit.if_low() : kDataLimit.if_low();
  if (!limit) return std::nullopt;
  return fmt::format("Sanitizers cannot start under {}. {}", *limit, kHowToLiftALimit);
}

std::optional<std::string> why_sanitizer_did_not_start(const Outcome& outcome) {
  if (outcome.succeeded()) return std::nullopt;
  const std::string_view line =
      line_with(outcome.errors, {"ReserveShadowMemoryRange failed", "Shadow memory range",
                                 "unexpected memory mapping", "error while loading shared"});
  if (line.empty()) return std::nullopt;
  // It starts with "==PID==", which differs in every run.
  return std::string(line.substr(line.starts_with("==") ? line.find("==", 2) + 2 : 0));
}

}  // namespace refute
