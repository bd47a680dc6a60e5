#include "driver/problem/package/problem_xml.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "driver/problem/package/listing.h"

namespace refute {
namespace {

constexpr std::size_t kLargestXml = std::size_t{4} << 20;
constexpr std::uint64_t kLargestXmlLimit = std::uint64_t{1} << 40;
constexpr std::size_t kLongestXmlPath = 1000;
constexpr std::size_t kWidestTestNumber = 9;

}  // namespace

ProblemXml::ProblemXml(fs::path file) : file_(std::move(file)), text_(read_file(file_)) {
  if (text_.size() > kLargestXml)
    throw problem_file_error(file_.string() + " is over the limit of 4 MiB");
  const pugi::xml_parse_result parsed = document_.load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!parsed)
    refuse_at(parsed.offset, fmt::format("the XML is broken ({})", parsed.description()));
  if (problem().name() != std::string_view("problem"))
    refuse(problem(), "a Polygon package starts with <problem>");
}

pugi::xml_node ProblemXml::required(pugi::xml_node parent, const char* name) const {
  const pugi::xml_node child = parent.child(name);
  if (child.empty()) refuse(parent, fmt::format("<{}> has no <{}>", parent.name(), name));
  return child;
}

std::optional<std::uint64_t> ProblemXml::limit(pugi::xml_node element) const {
  if (element.empty()) return std::nullopt;
  const std::uint64_t value = parse_number<std::uint64_t>(element.child_value()).value_or(0);
  if (value == 0 || value > kLargestXmlLimit)
    refuse(element, fmt::format("<{}> must be a whole number from 1 to 2^40", element.name()));
  return value;
}

fs::path ProblemXml::path_in(pugi::xml_node element) const {
  return inside(element, element.attribute("path").value());
}

fs::path ProblemXml::numbered_path(pugi::xml_node pattern, std::size_t number) const {
  const std::string_view text = pattern.child_value();
  const std::size_t start = text.find('%');
  const std::size_t end = text.find('d', start);
  std::optional<std::size_t> width;
  if (end != std::string_view::npos)
    width =
        end == start + 1 ? 1 : parse_number<std::size_t>(text.substr(start + 1, end - start - 1));
  if (!width || *width > kWidestTestNumber)
    refuse(pattern, fmt::format("<{}> must look like tests/%02d", pattern.name()));
  return inside(pattern, fmt::format("{}{:0{}}{}", text.substr(0, start), number, *width,
                                     text.substr(end + 1)));
}

std::vector<std::string> ProblemXml::words(pugi::xml_node element, std::string_view command) const {
  if (std::ranges::count(command, '"') % 2 != 0) refuse(element, "a quote in cmd is not closed");
  std::istringstream stream{std::string(command)};
  std::vector<std::string> arguments;
  for (std::string word; stream >> std::quoted(word, '"', '\0');) arguments.push_back(word);
  return arguments;
}

fs::path ProblemXml::inside(pugi::xml_node element, const fs::path& path) const {
  if (path.empty() || path.native().size() > kLongestXmlPath || path.is_absolute() ||
      *path.lexically_normal().begin() == "..") {
    refuse(element, fmt::format("<{}> needs a path inside the package", element.name()));
  }
  return file_.parent_path() / path;
}

void ProblemXml::refuse(pugi::xml_node element, const std::string& why) const {
  refuse_at(element.offset_debug(), why);
}

void ProblemXml::refuse_at(std::ptrdiff_t offset, const std::string& why) const {
  const auto before = std::string_view(text_).substr(0, static_cast<std::size_t>(offset));
  throw problem_file_error(
      fmt::format("{}:{}: {}. Correct the file, or download the package again.", file_.string(),
                  std::ranges::count(before, '\n') + 1, why));
}

}  // namespace refute
