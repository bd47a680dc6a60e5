#pragma once

namespace refute::shrinking {

// The order of characters in is_smaller: '.', '-', digits, small letters, capitals, the rest.
bool is_simpler_character(char a, char b);

}  // namespace refute::shrinking
