refute_library(format refute_gen taocpp::pegtl)
