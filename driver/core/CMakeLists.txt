refute_library(core refute_format fmt::fmt Threads::Threads ${XXHASH_LIBRARY})
