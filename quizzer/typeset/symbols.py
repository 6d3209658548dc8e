"""What each LaTeX command looks like in a terminal."""

import unicodedata

# Zero-width marks that follow a character and become its style on screen.
BOLD = "\u2060"
ITALIC = "\u2061"
UNSTYLED = str.maketrans("", "", BOLD + ITALIC)


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


ORDINARY = _table("""
    alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
    kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ varrho ϱ sigma σ tau τ upsilon υ phi ϕ varphi φ
    chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ
    Omega Ω partial ∂ nabla ∇ infty ∞ ell ℓ emptyset ∅ varnothing ∅ forall ∀ exists ∃ neg ¬ lnot ¬
    top ⊤ intercal ⊤ bot ⊥ prime ′ dagger † dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ angle ∠
    degree ° checkmark ✓ % % $ $ # # & & _ _
""")
OPERATORS = _table("""
    cdot · times × div ÷ ast ∗ star ⋆ circ ∘ bullet • odot ⊙ otimes ⊗ oplus ⊕ cap ∩ cup ∪
    setminus \\ land ∧ wedge ∧ lor ∨ vee ∨ bmod mod
""")
SIGNS = _table("pm ± mp ∓")
RELATIONS = _table("""
    le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ approx ≈ sim ∼
    simeq ≃ cong ≅ equiv ≡ propto ∝ in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇
    mid | perp ⊥ parallel ∥ succ ≻ succeq ≽ prec ≺ preceq ≼ coloneqq := triangleq ≜ to →
    rightarrow → longrightarrow → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒
    Longrightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ mapsto ↦ uparrow ↑ downarrow ↓
""")
OPENERS = _table("{ { lbrace { lbrack [ langle ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖")
CLOSERS = _table("} } rbrace } rbrack ] rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖")
BARS = _table("vert | Vert ‖ | ‖")
LARGE_OPERATORS = _table("""
    sum Σ prod Π int ∫ iint ∬ oint ∮ bigcup ⋃ bigcap ⋂ lim lim sup sup inf inf
""")
FUNCTIONS = _table("""
    log log ln ln lg lg exp exp sin sin cos cos tan tan cot cot sec sec sinh sinh cosh cosh
    tanh tanh arcsin arcsin arccos arccos arctan arctan max max min min arg arg argmax argmax
    argmin argmin det det dim dim ker ker gcd gcd Pr Pr
""")
SPACES = dict.fromkeys([",", ";", ":", " ", "\n", "enspace"], " ") | {"quad": "  ", "qquad": "   "}
ACCENTS = _table("""
    hat \u0302 widehat \u0302 bar \u0304 overline \u0304 tilde \u0303 widetilde \u0303
    dot \u0307 ddot \u0308 check \u030c vec \u20d7
""")
FONTS = (
    dict.fromkeys(["mathbf", "boldsymbol", "bm", "mathbb"], BOLD)
    | dict.fromkeys(["mathcal", "mathscr"], ITALIC)
    | dict.fromkeys(["mathit", "mathsf", "mathtt"], "")
)
BLACKBOARD = _table("R ℝ N ℕ Z ℤ Q ℚ C ℂ P ℙ")
TEXT_COMMANDS = {"text", "textrm", "textbf", "textit", "texttt", "textsf", "mbox"}
LAYOUT_ONLY = {"!", "displaystyle", "textstyle", "limits", "nolimits", "nonumber", "notag"}
SIZES = {size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
MATRICES = {
    "matrix": "[]",
    "bmatrix": "[]",
    "pmatrix": "[]",
    "smallmatrix": "[]",
    "vmatrix": "||",
    "Vmatrix": "‖‖",
}
ALIGNMENTS = {"aligned", "align", "gathered", "gather", "split", "equation"}

SUPERSCRIPTS = dict(
    zip("0123456789+−()ijklmntdT⊤′∗∘†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱʲᵏˡᵐⁿᵗᵈᵀᵀ′*°†", strict=True)
)
SUBSCRIPTS = dict(
    zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)


_RAISING, _LOWERING = str.maketrans(SUPERSCRIPTS), str.maketrans(SUBSCRIPTS)


def raised(whole_number: int | str) -> str:
    return str(whole_number).translate(_RAISING)


def lowered(whole_number: int) -> str:
    return str(whole_number).translate(_LOWERING)


def everyday_letter(character: str) -> str:
    """Replaces a letter from Unicode's maths alphabets, which few terminal fonts have."""
    if not "\U0001d400" <= character <= "\U0001d7ff":
        return character
    name = unicodedata.name(character, "")
    style = BOLD if "BOLD" in name or "DOUBLE" in name else ITALIC if "SCRIPT" in name else ""
    return unicodedata.normalize("NFKC", character) + style
