"""Small programs that read unset or stray memory, each with its fixed twin.

An entry is the body of `long long solve(int n, const int* a)`, and any definitions that it needs.
In `«wrong|right»`, the mistake takes the left part and the twin takes the right one.
"""

import re

MAIN = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define EACH(i) for (int i = 0; i < n; i++)
#define MAX(x, y) ((x) > (y) ? (x) : (y))
#define MIN(x, y) ((x) < (y) ? (x) : (y))
%s
long long solve(int n, const int* a) { %s }
int numbers[100];
int main(void) {
  int n = 0;
  if (scanf("%%d", &n) != 1) return 1;
  EACH(i) if (scanf("%%d", numbers + i) != 1) return 1;
  printf("%%lld\\n", solve(n, numbers));
}
"""

RIGHT = {
    "sum": "long long s = 0; EACH(i) s += a[i]; return s;",
    "max": "int m = 0; EACH(i) m = MAX(m, a[i]); return m;",
    "min": "int m = 1000; EACH(i) m = MIN(m, a[i]); return m;",
}
COPY = "EACH(i) b[i] = a[i]; "
SUM = "long long s = 0; EACH(i) s += b[i]; return s;"
ONE_PAST = COPY + "long long s = 0; for (int i = 0; i «<=|<» n; i++) s += b[i]; return s;"
PREFIX = "«|p[0] = 0;» EACH(i) p[i + 1] = p[i] + a[i]; return p[n];"
COUNTS = "EACH(i) c[a[i]]++; long long s = 0; for (int v = 1; v <= 1000; v++) s += 1LL * v * c[v]; "
NOT_INLINED = "__attribute__((noinline)) "

# The name of the source, what it computes, its body and its definitions.
MISTAKES = [
    ("scalar_sum.cpp", "sum", "long long s«| = 0»; EACH(i) s += a[i]; return s;"),
    ("scalar_max.cpp", "max", "int m«| = 0»; EACH(i) m = MAX(m, a[i]); return m;"),
    ("scalar_min.c", "min", "int m«| = 1000»; EACH(i) m = MIN(m, a[i]); return m;"),
    ("scalar_real.c", "sum", "double s«| = 0»; EACH(i) s += a[i]; return (long long)s;"),
    ("second_declarator.c", "sum", "int s«| = 0», i = 0; while (i < n) s += a[i++]; return s;"),
    ("flag.cpp", "max",
     "bool seen«| = false»; int m = 5000; EACH(i) if (!seen || a[i] > m) m = a[i], seen = true;"
     "return m;"),
    ("flag_that_should_be_true.cpp", "sum",
     "bool ok«| = true»; int s = 0; EACH(i) { s += a[i]; if (s < 0) ok = false; }"
     "return ok ? s : -1;"),
    ("index.c", "max", "int k«| = 0»; EACH(i) if (a[i] > a[k]) k = i; return a[k];"),
    ("set_on_one_branch.cpp", "max",
     "int m«| = a[0]»; EACH(i) if (i > 0) m = MAX(i == 1 ? a[0] : m, a[i]); return m;"),
    ("loop_local.c", "sum",
     "int s = 0; EACH(i) { int t«| = 0»; add(&t, a[i]); s += t; } return s;",
     NOT_INLINED + "void add(int* t, int x) { *t += x; }"),
    ("array_105.cpp", "sum", "int b[105]; " + ONE_PAST),
    ("array_305.cpp", "sum", "int b[305]; " + ONE_PAST),
    ("array_505.c", "sum", "long long b[505]; " + ONE_PAST),
    ("array_short.c", "sum", "short b[1005]; " + ONE_PAST),
    ("array_huge.cpp", "sum", "int b[200005]; " + ONE_PAST),
    ("array_prefix.cpp", "sum", "long long p[105]; " + PREFIX),
    ("array_counts.c", "sum", "int c[1001]«| = {0}»; " + COUNTS + "return s;"),
    ("array_short_memset.c", "sum",
     "int c[1001]; memset(c, 0, «1001|sizeof c»); " + COUNTS + "return s;"),
    ("array_marks.cpp", "min",
     "bool has[1001]«| = {}»; EACH(i) has[a[i]] = true; int v = 1; while (!has[v]) v++; return v;"),
    ("array_table.cpp", "max",
     "int d[101][2]; «|d[0][1] = 0;» EACH(i) d[i + 1][1] = MAX(d[i][1], a[i]); return d[n][1];"),
    ("array_from_one.c", "min",
     "int b[105]; EACH(i) b[i«+ 1|»] = a[i]; int m = a[n - 1];"
     "EACH(i) m = MIN(m, b[i]); return m;"),
    ("string_without_end.c", "sum",
     "int s = 0; EACH(i) { char t[1002]; memset(t, 'x', a[i]); «|t[a[i]] = 0;» t[1001] = 0;"
     "s += strlen(t); } return s;"),
    ("array_in_recursion.cpp", "sum", "return part(a, n);",
     "int part(const int* a, int n) { int t[4]«| = {}»; if (n == 0) return 0;"
     "t[n % 4] += *a; return t[n % 4] + part(a + 1, n - 1); }"),
    ("vla_one_past.cpp", "sum", "int b[n + 1]; " + ONE_PAST),
    ("vla_prefix.c", "sum", "long long p[n + 1]; " + PREFIX),
    ("vla_added_to.cpp", "sum", "int b[n]; EACH(i) b[i] «+=|=» a[i]; " + SUM),
    ("vla_table.c", "max",
     "int d[n + 1][n]; «|d[0][0] = 0;» EACH(i) d[i + 1][0] = MAX(d[i][0], a[i]); return d[n][0];"),
    ("vla_stray.c", "sum", "int b[n]; " + ONE_PAST),
    ("member.cpp", "sum", "Total t; EACH(i) t.add(a[i]); return t.s;",
     "struct Total { long long s«| = 0»; " + NOT_INLINED + "void add(int x) { s += x; } };"),
    ("member_left_out.cpp", "max", "Range r(a[0]); EACH(i) r.hi = MAX(r.hi, a[i]); return r.hi;",
     "struct Range { int lo, hi; Range(int x) : lo(x)«|, hi(x)» {} };"),
    ("members_in_array.c", "sum",
     "struct Item b[100]; int s = 0; EACH(i) b[i].value = a[i]«|, b[i].extra = 0»;"
     "EACH(i) s += b[i].value + b[i].extra; return s;", "struct Item { int value, extra; };"),
    ("new_array.cpp", "sum", "int* c = new int[1001]«|()»; " + COUNTS + "return s;"),
    ("new_large.cpp", "sum",
     "int* b = new int[300000]«|()» + 200000; EACH(i) b[i] += a[i]; " + SUM),
    ("new_reused.cpp", "sum",
     "int s = 0; EACH(i) { int* t = new int[8]«|()»; t[1] += a[i]; s += t[1]; keep(t);"
     "delete[] t; } return s;", "int* volatile kept; void keep(int* t) { kept = t; }"),
    ("new_node.cpp", "sum",
     "Node* top = new Node«|()»; top->value = 0;"
     "EACH(i) top = new Node{a[i], top}; int s = 0; for (; top; top = top->next) s += top->value;"
     "return s;", "struct Node { int value; Node* next; };"),
    ("new_stray.cpp", "sum", "int* b = new int[n]; " + ONE_PAST),
    ("malloc_prefix.c", "sum", "long long* p = malloc(8 * (n + 1)); " + PREFIX),
    ("malloc_max.c", "max",
     "int* m = «malloc(4)|calloc(1, 4)»; EACH(i) *m = MAX(*m, a[i]); return *m;"),
    ("realloc.c", "sum",
     "int* b = calloc(1, 4); b = realloc(b, 4 * n); «|memset(b, 0, 4 * n);»"
     "EACH(i) b[i] += a[i]; " + SUM),
    ("after_free.c", "sum", "int* b = malloc(4 * n); " + COPY + "«free(b);|» " + SUM),
    ("no_return.cpp", "sum", "return total(n, a);",
     NOT_INLINED + "int total(int n, const int* a) { int s = 0; EACH(i) s += a[i]; «|return s;» }"),
    ("no_return_on_one_path.cpp", "max", "int m = 0; EACH(i) m = larger(m, a[i]); return m;",
     NOT_INLINED + "int larger(int x, int y) { if (x < y) return y; «|return x;» }"),
    ("no_return.c", "sum", "return total(n, a);",
     "int s; " + NOT_INLINED
     + "int total(int n, const int* a) { EACH(i) s += a[i]; «|return s;» }"),
    ("global_stray.c", "sum",
     "EACH(i) b[i] = a[i]; int s = 0; EACH(i) s += b[i]; return s;", "int b[«8|100»];"),
]


def program(body, definitions="", fixed=False):
    return re.sub(r"«(.*?)\|(.*?)»", r"\2" if fixed else r"\1", MAIN % (definitions, body))
