// What refute asks a proxied validator to do. The request is the first line of standard input. The
// rest is a script: its words answer the reads, as long as there are words left and they fit.
#pragma once

#include <cstdint>
#include <set>
#include <sstream>
#include <string>

namespace refute::proxy {

using Site = std::uint32_t;  // a read in the validator's source, by its line and variable

constexpr int kExitTooLong = 77;

struct ProxyRequest {
  std::uint64_t seed = 0;  // with 0, nothing is generated: the script is only recorded
  std::int64_t cap = 1;
  bool extreme = false;
  std::int64_t most_values = INT64_MAX;  // past this the validator ends with kExitTooLong
  int change_percent = 0;                // of the script's words
  int wide_percent = 0;                  // of the sites, which use their whole range
  std::set<Site> sizes;                  // the sites that the cap applies to

  std::string line() const {
    std::ostringstream out;
    out << seed << ' ' << cap << ' ' << extreme << ' ' << most_values << ' ' << change_percent
        << ' ' << wide_percent;
    for (const Site site : sizes) out << ' ' << site;
    return out.str() + '\n';
  }

  static ProxyRequest from_line(const std::string& line) {
    ProxyRequest request;
    std::istringstream in(line);
    in >> request.seed >> request.cap >> request.extreme >> request.most_values >>
        request.change_percent >> request.wide_percent;
    for (Site site = 0; in >> site;) request.sizes.insert(site);
    return request;
  }
};

// Each read prints a line: its kind, site, low and high, with spaces between, then one space and
// the text. Blanks print their kind alone.
enum class ReadKind : char {
  integer = 'i',
  letters = 'l',   // low to high characters of one alphabet
  other = 'o',     // a real, a character, or a word of a longer pattern
  space = 's',     //
  unread = 'u',    // takes back the last character
  line_end = 'n',  //
  name = 'N',      // once for each site, before its first read
  alphabet = 'A',  // once for each site too
};

}  // namespace refute::proxy
