// What a proxied validator printed.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "driver/core/runner.h"
#include "driver/problem/testlib/proxy/request.h"

namespace refute::proxy {

struct Read {
  ReadKind kind = ReadKind::other;
  Site site = 0;
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::size_t offset = 0;  // in the recording's text
  std::size_t length = 0;
};

struct Recording {
  enum class End { accepted, rejected, too_long };

  explicit Recording(const Outcome& outcome);

  End end = End::rejected;
  std::string complaint;    // why it was not accepted
  std::string text;         // the input, as far as it was read
  std::vector<Read> reads;  // without the blanks
  std::map<Site, std::string> names;
  std::map<Site, std::string> alphabets;
};

// One run for each input, which is a ProxyRequest's line and then a script.
std::vector<Recording> record(Runner& validator, std::span<const std::string> inputs,
                              const Limits& limits);

}  // namespace refute::proxy
