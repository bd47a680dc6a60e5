#include "driver/report/layout.h"

#include <algorithm>

#include "driver/report/printable.h"
#include "gen/text.h"

namespace refute {
namespace {

std::size_t width_of(const Block& block) {
  std::size_t width = 0;
  for (const std::string& line : block) width = std::max(width, columns_of(line));
  return width;
}

}  // namespace

void append(Block& block, const Block& more) {
  block.insert(block.end(), more.begin(), more.end());
}

void append_paragraph(Block& block, const Block& more) {
  if (!block.empty() && !more.empty()) block.emplace_back();
  append(block, more);
}

std::string padded(std::string_view text, std::size_t columns) {
  return std::string(text).append(columns - std::min(columns, columns_of(text)), ' ');
}

Block hanging(std::string_view first, const Block& block) {
  const std::string indent(columns_of(first), ' ');
  Block lines;
  for (const std::string& line : block) {
    lines.push_back((lines.empty() ? std::string(first) : indent) + line);
  }
  return lines;
}

Block lines_of(std::string_view text) {
  Block lines;
  while (!text.empty()) lines.emplace_back(take_line(text));
  return lines;
}

Block wrapped(std::string_view text, std::size_t width) {
  Block lines;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    for (;;) {
      const std::size_t fitting = first_columns(line, width).size();
      if (fitting == line.size()) break;
      std::size_t space = line.rfind(' ', fitting);
      if (space == std::string_view::npos) space = line.find(' ');
      if (space == std::string_view::npos) break;
      lines.emplace_back(line.substr(0, space));
      line.remove_prefix(space + 1);
    }
    lines.emplace_back(line);
  }
  return lines;
}

Block flowed(const std::vector<Block>& blocks, std::size_t width) {
  constexpr std::size_t kGutter = 5;
  Block page;
  Block row;
  for (const Block& block : blocks) {
    if (!row.empty() && width_of(row) + kGutter + width_of(block) > width) {
      append_paragraph(page, row);
      row.clear();
    }
    const std::size_t left = row.empty() ? 0 : width_of(row) + kGutter;
    row.resize(std::max(row.size(), block.size()));
    for (std::size_t line = 0; line < block.size(); ++line) {
      row[line] = padded(row[line], left) + block[line];
    }
  }
  append_paragraph(page, row);
  return page;
}

Block tabulated(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      widths[cell] = std::max(widths[cell], columns_of(row[cell]));
    }
  }
  Block lines;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      line += padded(row[cell], widths[cell] + 2);
    }
    lines.emplace_back(trim_end(line));
  }
  return lines;
}

std::string text_of(const Block& block) {
  std::string text;
  for (const std::string& line : block) text.append(trim_end(line)).push_back('\n');
  return text;
}

}  // namespace refute
