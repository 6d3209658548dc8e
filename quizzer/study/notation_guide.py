"""The one-page guide to what can be typed at the whiteboard."""

TITLE = "Notation"
EXAMPLES = {
    "Lines": ("2X^T(Xw - y)", "dL/dw = 2X^T X w - 2X^T y", "= 2X'(Xw - y)"),
    "Symbols": ("lambda", "λ", "w_j", "X_ij", "x_i", "I", "delta_ij"),
    "Functions": ("sqrt(n)", "exp(z_i)", "ln p_i", "sigmoid(z)", "softmax(z)"),
    "Your names": ("let r = Xw - y", "A := X^T X", "let u_i = w^T x_i"),
    "Transposes": ("X^T", "X'", "X.T"),
    "Products": ("Xw", "X @ w", "w·x_i", "<w, x_i>", "w w^T"),
    "Entrywise": ("p ⊙ (1 - p)", "p .* (1 - p)"),
    "Matrices": ("(X^T X)^-1", "inv(X^T X)", "diag(p)", "tr(X^T X)"),
    "Norms": ("||Xw - y||^2", "norm(w)"),
    "Sums": ("sum_i y_i^2", "sum_{i=1}^n y_i", "sum_{i,j} X_ij", "prod_i p_i"),
    "Derivatives": ("dL/dw", "dL/dw_j", "grad L", "d/dw (w^T w)", "∇²L"),
    "Expectations": ("E[X^2]", "Var(X)", "Cov(X, X^2)"),
    "Implications": ("X^T(Xw - y) = 0 => X^T X w = X^T y",),
    "Conditions": ("dp_i/dz_j = -p_i p_j for i != j",),
    "Remarks": ("y^T X w = w^T X^T y  # a number is its own transpose",),
    "LaTeX": (r"\frac{1}{n} \sum_i y_i", r"\nabla_w L", r"X^\top y"),
}
NOTES = (
    "Use this derivation's own symbols. Vectors and gradients are columns,",
    "and x_i is row i of X, as a column. log is the natural logarithm.",
    "Integrals and differentials are not read.",
)


def rows() -> list[tuple[str, str]]:
    """Returns each heading, padded to a common width, with its examples."""
    width = max(map(len, EXAMPLES)) + 2
    return [(heading.ljust(width), "   ".join(each)) for heading, each in EXAMPLES.items()]


def as_text() -> str:
    return "\n".join([TITLE, *map("".join, rows()), "", *NOTES])
