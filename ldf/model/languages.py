"""The text of an exported model in each language. `export` fills in the $names."""

from __future__ import annotations

import json
from ast import literal_eval
from typing import Callable, NamedTuple

from ..errors import InputError


class Language(NamedTuple):
    """How one language spells the parts of a model."""

    file: str
    landmarks: str  # a function that compares z with one of a map's $points
    step: str  # a list of features: $name, $size, $items
    category: str  # 1 or 0 for one category of input $j
    brackets: str
    missing: str
    function: Callable[[str], str]
    literal: Callable[[object], str]


def _python_literal(value: object) -> str:
    try:
        literal_eval(ascii(value))
    except (ValueError, SyntaxError):
        raise InputError(f"cannot export the label {value!r:.60}: it has no literal") from None
    return ascii(value)


def _js_literal(value: object) -> str:
    safe = not isinstance(value, int) or abs(value) < 2**53
    return json.dumps(value if safe else str(value), default=str).replace("<", "\\u003c")


def _c_literal(value: object) -> str:
    data = str(value).encode()
    if 0 in data:
        raise InputError(f"cannot export {value!r:.60} to C, whose strings end at a NUL")
    plain = set(range(32, 127)) - set(b'"\\?')
    return '"' + "".join(chr(b) if b in plain else f"\\{b:03o}" for b in data) + '"'


PYTHON = Language(
    '''\
"""A linear discriminant exported by ldf. predict(x) takes a value for each of INPUTS.

A text input is given as its text. None is a missing value, where the model has a fill for it.
"""

import math

INPUTS = $inputs
LABELS = $labels
# A row for each function g: its weights, then its bias.
WEIGHTS = $weights
# (group, function, sign). A group scores the least of sign * g over its entries.
CONTESTS = $contests
# The class of each group. A class scores as its best group does.
OWNERS = $owners
# Who wins an exact tie.
PRECEDENCE = $precedence
# (input, text, category)
CATEGORIES = $categories


def number(value, fill):
    return float(fill if value is None else value)


def category(j, value, fill):
    for k, text, code in CATEGORIES:
        if k == j and text == str(value).strip():
            return code
    return fill if value is None else -1
$landmarks

def predict(x):
    if len(x) != len(INPUTS):
        raise ValueError("predict takes %d values" % len(INPUTS))
$steps
    g = [sum(a * b for a, b in zip(w, $features)) + w[-1] for w in WEIGHTS]
    if any(value - value != 0 for value in g):
        raise ValueError("an input is not a finite number")
    groups = [float("inf")] * len(OWNERS)
    for group, function, sign in CONTESTS:
        groups[group] = min(groups[group], sign * g[function])
    scores = [-float("inf")] * len(LABELS)
    for k, score in zip(OWNERS, groups):
        scores[k] = max(scores[k], score)
    return LABELS[max(PRECEDENCE, key=lambda k: scores[k])]
''',
    """

# $notice
POINTS$n = $points


def compare$n(j, z):
    product = sum(a * b for a, b in zip(z, POINTS$n[j]))
    distance = math.sqrt(sum((a - b) ** 2 for a, b in zip(z, POINTS$n[j])))
    return $value
""",
    "    $name = $items",
    "float(category($j, x[$j], $fill) == $code)",
    "[]",
    '"nan"',
    lambda name: name if name == "abs" else f"math.{name}",
    _python_literal,
)

JAVASCRIPT = Language(
    """\
// A linear discriminant exported by ldf. predict(x) takes a value for each of INPUTS.
// A text input is given as its text. null is a missing value, where the model has a fill for it.

export const INPUTS = $inputs;
export const LABELS = $labels;
// A row for each function g: its weights, then its bias.
const WEIGHTS = $weights;
// [group, function, sign]. A group scores the least of sign * g over its entries.
const CONTESTS = $contests;
// The class of each group. A class scores as its best group does.
const OWNERS = $owners;
// Who wins an exact tie.
const PRECEDENCE = $precedence;
// [input, text, category]
const CATEGORIES = $categories;

function number(value, fill) {
    return Number((value === "" ? null : value) ?? fill);
}

function category(j, value, fill) {
    const found = CATEGORIES.find(([k, text]) => k === j && text === String(value).trim());
    return found ? found[2] : value == null ? fill : -1;
}
$landmarks
export function predict(x) {
    if (x.length !== INPUTS.length) throw new RangeError("x must match INPUTS");
$steps
    const dot = (w) => $features.reduce((sum, value, j) => sum + w[j] * value, 0);
    const g = WEIGHTS.map((w) => dot(w) + w[w.length - 1]);
    if (!g.every(Number.isFinite)) throw new RangeError("an input is not a finite number");
    const groups = OWNERS.map(() => Infinity);
    for (const [n, i, sign] of CONTESTS) groups[n] = Math.min(groups[n], sign * g[i]);
    const scores = LABELS.map((_, k) => Math.max(...groups.filter((_, n) => OWNERS[n] === k)));
    return LABELS[PRECEDENCE.reduce((best, k) => (scores[k] > scores[best] ? k : best))];
}
""",
    """
// $notice
const POINTS$n = $points;

function compare$n(j, z) {
    const product = z.reduce((sum, value, i) => sum + value * POINTS$n[j][i], 0);
    const squares = z.reduce((sum, value, i) => sum + (value - POINTS$n[j][i]) ** 2, 0);
    const distance = Math.sqrt(squares);
    return $value;
}
""",
    "    const $name = $items;",
    "Number(category($j, x[$j], $fill) === $code)",
    "[]",
    "NaN",
    lambda name: f"Math.{name}",
    _js_literal,
)

C = Language(
    """\
/* A linear discriminant exported by ldf. C99; link with -lm.
 *
 * predict(x) takes a value for each of INPUTS and returns the label in UTF-8, or NULL if an input
 * is not finite. A text input j is given as category(j, text). NAN is a missing value, where the
 * model has a fill for it.
 */
#include <math.h>
#include <stddef.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

const char *const INPUTS[] = $inputs;
const char *const LABELS[] = $labels;
/* A row for each function g: its weights, then its bias. */
static const double WEIGHTS[][$width] = $weights;
/* {group, function, sign}. A group scores the least of sign * g over its entries. */
static const int CONTESTS[][3] = $contests;
/* The class of each group. A class scores as its best group does. */
static const int OWNERS[] = $owners;
/* Who wins an exact tie. */
static const int PRECEDENCE[] = $precedence;
static const struct { int input; const char *text; int code; } CATEGORIES[] = $categories;

static inline double number(double value, double fill) { return isnan(value) ? fill : value; }

double category(int j, const char *text) {
    if (text == NULL) return NAN;
    for (int i = 0; i < COUNT(CATEGORIES); i++)
        if (CATEGORIES[i].input == j && strcmp(CATEGORIES[i].text, text) == 0)
            return CATEGORIES[i].code;
    return -1;
}
$landmarks
const char *predict(const double *x) {
$steps
    double g[COUNT(WEIGHTS)], groups[COUNT(OWNERS)], scores[COUNT(LABELS)];
    for (int i = 0; i < COUNT(g); i++) {
        g[i] = 0;
        for (int j = 0; j < COUNT($features); j++) g[i] += WEIGHTS[i][j] * $features[j];
        g[i] += WEIGHTS[i][COUNT($features)];
        if (!isfinite(g[i])) return NULL;
    }
    for (int n = 0; n < COUNT(groups); n++) groups[n] = INFINITY;
    for (int i = 0; i < COUNT(CONTESTS); i++) {
        const int *c = CONTESTS[i];
        groups[c[0]] = fmin(groups[c[0]], c[2] * g[c[1]]);
    }
    for (int k = 0; k < COUNT(scores); k++) scores[k] = -INFINITY;
    for (int n = 0; n < COUNT(groups); n++) scores[OWNERS[n]] = fmax(scores[OWNERS[n]], groups[n]);
    int best = PRECEDENCE[0];
    for (int k = 1; k < COUNT(PRECEDENCE); k++)
        if (scores[PRECEDENCE[k]] > scores[best]) best = PRECEDENCE[k];
    return LABELS[best];
}
""",
    """
/* $notice */
static const double POINTS$n[][$size] = $points;

static double compare$n(int j, const double *z) {
    double product = 0, squares = 0;
    for (int i = 0; i < $size; i++) {
        product += z[i] * POINTS$n[j][i];
        squares += (z[i] - POINTS$n[j][i]) * (z[i] - POINTS$n[j][i]);
    }
    const double distance = sqrt(squares);
    (void)product, (void)distance;
    return $value;
}
""",
    "    const double $name[$size] = $items;\n    (void)$name;",
    "number(x[$j], $fill) == $code",
    "{}",
    "NAN",
    lambda name: "fabs" if name == "abs" else name,
    _c_literal,
)

LANGUAGES = {"python": PYTHON, "js": JAVASCRIPT, "javascript": JAVASCRIPT, "c": C}
