"""What a traced Python program calls while it runs. refute_instrument.py adds the calls.

The trace has the layout of driver/core/trace_format.h.
"""

import atexit
import contextlib
import functools
import operator
import os
import struct
import sys
from collections import defaultdict
from typing import Any, Callable

MOST_COMPARISONS_IN_A_TRACE = 300
TRACE_MARK = 0x7F1C03E5
LINE_RUN = 2
COMPARISON = struct.Struct("=qqHHBBBx")
FOOTER = struct.Struct("=IIII")
# Each one that is kept costs time at the exit. Small inputs seldom make more at one place.
MOST_KEPT_AT_A_SITE = 200
LONGEST_COMPARED_TEXT = 64
INTEGER_LIMIT = 2**63

OPERATIONS: "dict[str, Callable[[Any, Any], Any]]" = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "In": lambda member, container: member in container,
    "NotIn": lambda member, container: member not in container,
}


def count_bucket(count: int) -> int:
    if count <= 4:
        return count
    bits = (count - 1).bit_length()
    return 2 * bits - 1 + ((count - 1) >> (bits - 2) & 1)


def as_integers(left: Any, right: Any, result: Any) -> "tuple[int, int, int]":
    """Two integers that stand for a comparison, and in how many places its sides differ."""
    if type(left) is type(right) is int and abs(left) | abs(right) < INTEGER_LIMIT:
        return left, right, bin((left ^ right) % 2**64).count("1")
    if type(left) is type(right) is str and len(left) == len(right) <= LONGEST_COMPARED_TEXT:
        pairs = [pair for pair in zip(left, right) if pair[0] != pair[1]]
        return (ord(pairs[0][0]), ord(pairs[0][1]), len(pairs)) if pairs else (0, 0, 0)
    return (1, 1, 0) if result is True else (0, 1, 1)


def summarize(site: int, kept: "list[tuple[Any, Any, Any]]") -> bytes:
    times_equal = orders = all_bits = fewest_different = 0
    closest = (0, 0)
    for comparison in kept:
        left, right, different = as_integers(*comparison)
        all_bits |= (~left if left < 0 else left) | (~right if right < 0 else right)
        if left == right:
            times_equal += 1
            continue
        # Of two words, those with fewer different letters are closer, whatever the letters are.
        is_text = type(comparison[0]) is str
        if not orders or (
            different <= fewest_different
            if is_text
            else abs(left - right) <= abs(closest[0] - closest[1])
        ):
            closest = (left, right)
        if not orders or different < fewest_different:
            fewest_different = different
        orders |= 1 if left < right else 2
    return COMPARISON.pack(
        *closest, site, times_equal, fewest_different, all_bits.bit_length(), orders
    )


def take_place_of_original() -> None:
    """The program may look for modules and files beside itself."""
    path = os.environ["REFUTE_ORIGINAL_SCRIPT"]
    sys.modules["__main__"].__file__ = sys.argv[0] = path
    sys.path[0] = folder_of(path)


@functools.lru_cache
def folder_of(path: str) -> str:
    return os.path.dirname(os.path.realpath(path))


def start(
    unrun_lines: bytes, lines_of_blocks: "tuple[tuple[int, ...], ...]", site_count: int
) -> "tuple[list[int], list[bool], Callable[[int, str, Any, Any], Any]]":
    """Returns a counter for each block, whether each site keeps more, and what compares there."""
    take_place_of_original()
    keeps_more = [True] * site_count
    hits = [0] * len(lines_of_blocks)
    sites: "dict[int, list[tuple[Any, Any, Any]]]" = defaultdict(list)

    def compare(site: int, operation: str, left: Any, right: Any) -> Any:
        result = OPERATIONS[operation](left, right)
        kept = sites[site]
        kept.append((left, right, result))
        keeps_more[site] = len(kept) < MOST_KEPT_AT_A_SITE
        return result

    def write_trace() -> None:
        lines = bytearray(unrun_lines)
        for count, lines_of_block in zip(hits, lines_of_blocks):
            for line in lines_of_block if count else ():
                lines[line] = LINE_RUN
        compared = [summarize(*site) for site in list(sites.items())[:MOST_COMPARISONS_IN_A_TRACE]]
        footer = FOOTER.pack(len(lines), len(hits), len(compared), TRACE_MARK)
        with contextlib.suppress(AttributeError, ValueError):  # The program may have closed it.
            sys.stderr.flush()  # The trace must come last.
        os.write(2, b"".join([lines, bytes(map(count_bucket, hits)), *compared, footer]))

    atexit.register(write_trace)
    return hits, keeps_more, compare
