"""The book's symbols, and the names that more than one chapter uses."""

import sympy as sp

from lrlib.symbolic.nodes import named, named_function

N, M, K = sp.symbols("N M K", integer=True, positive=True)
i, m, n = sp.symbols("i m n", integer=True)
s, y = sp.symbols("s y", real=True)
eta = sp.Symbol("eta", positive=True)
lam = sp.Symbol("lambda", nonnegative=True)

theta, x, v = (sp.IndexedBase(name, real=True) for name in ("theta", "x", "v"))
X, Y = (sp.IndexedBase(name, real=True) for name in ("X", "Y"))

feature = named_function("x_{#2}^{(#1)}", lambda i, m: X[i, m])
target = named_function("y^{(#1)}", lambda i: Y[i])
indicator = named_function(r"\mathbb{I}(#1 = #2)", lambda a, b: sp.KroneckerDelta(a, b))
sigma = named_function(r"\sigma(#1)", lambda s: 1 / (1 + sp.exp(-s)))

score = named(r"\vec{\theta}^T\vec{x}", sp.Sum(theta[n] * x[n], (n, 0, M)))
example_score = named_function(
    r"\vec{\theta}^T\vec{x}^{(#1)}",
    lambda i: sp.Sum(theta[n] * feature(i, n), (n, 0, M)),
)
residual = named_function("r^{(#1)}", lambda i: target(i) - example_score(i))
squared_error = named_function(
    "J^{(#1)}", lambda i: (target(i) - example_score(i)) ** 2
)


def over_examples(term: sp.Expr) -> sp.Expr:
    """Σ over i = 1, …, N."""
    return sp.Sum(term, (i, 1, N))


def partial(expression: sp.Expr) -> sp.Expr:
    """∂/∂θ_m, not yet taken."""
    return sp.Derivative(expression, theta[m])


with sp.evaluate(False):
    mse = named("J", 1 / N * over_examples(squared_error(i)))

gram = named_function(
    "(X^TX)_{#1#2}", lambda m, n: over_examples(feature(i, m) * feature(i, n))
)
gram_theta = named_function(
    r"(X^TX\vec{\theta})_{#1}", lambda m: sp.Sum(gram(m, n) * theta[n], (n, 0, M))
)
moment = named_function(
    r"(X^T\vec{y})_{#1}", lambda m: over_examples(feature(i, m) * target(i))
)
