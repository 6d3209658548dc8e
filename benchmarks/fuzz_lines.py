"""Makes up whiteboard lines that are mostly grammatical, so that they reach the checker."""

from random import Random

from quizzer.derivations.stages import Stage

# In a pattern, each # stands for an expression, each § for a symbol and each ¤ for an index.
ATOMS = r"""§ ; § ; § ; § ; §_¤ ; §_¤ ; §_{¤¤} ; §[¤] ; §[:, ¤] ; §_1 ; §_0 ; §_{¤+1} ; §^T ; §'
    ; §* ; \hat{§} ; \bar § ; \mathbf{§} ; 0 ; 1 ; 2 ; 0.5 ; 50 ; 1e300 ; ¤ ; I ; e
    ; δ_¤¤ ; L ; ∇L"""
ARITHMETIC = r"""# + # ; # - # ; -# ; # # ; (#)(#) ; #*# ; #/# ; (#)^2 ; (#)^(#) ; #^# ; |#| ; √#
    ; exp(#) ; log # ; ln(#) ; sigmoid(#) ; max(#, #) ; relu(#) ; sign(#) ; (#)! ; 1[# > #]"""
SUMS = r"""sum_¤ # ; Σ # ; Σ_{¤,¤} # ; \sum_{¤=1}^{§} # ; sum_{¤=#}^{#} # ; sum_{¤≠¤} # ; sum(#)
    ; prod_¤ # ; mean(#) ; (#)_¤ ; (#)_{¤¤} ; (#).sum(axis=0)"""
MATRICES = r"""(#)^T ; #ᵀ # ; (#)' ; (#).T ; # @ # ; #·# ; # ⊙ # ; (#)^-1 ; inv(#) ; ||#|| ; ‖#‖_1
    ; ||#||_F^2 ; <#, #> ; diag(#) ; tr(#) ; det(#) ; softmax(#) ; np.outer(#, #) ; np.eye(#)
    ; np.linalg.solve(#, #) ; (#)^50"""
CALCULUS = r"""d/d§ (#) ; d§/d§ ; ∂L/∂§_¤ ; ∂§_¤/∂§_¤ ; ∇(#) ; ∇_§ # ; ∇²(#) ; σ'(#) ; d²/d§² (#)
    ; lim §→∞ # ; §(#) ; E[#] ; E[#]^2 ; E_§[#] ; Var(#) ; Cov(#, #) ; E[# | #] ; KL(# || #)"""
LATEX = r"""\frac{#}{#} ; \sqrt{#} ; \left(#\right) ; {#}^{#} ; #^\top ; \|#\|^2 ; \mathbb{E}[#]
    ; \frac{\partial #}{\partial §} ; \nabla_{§} # ; \langle #, # \rangle ; \operatorname{tr}(#)"""
AMBIGUOUS = r"""1/2§ ; §/§ § ; §*§ ; §·§ ; log § § ; ln(§)^2 ; Σ § + § ; §'§ ; §^2§ ; |§|§|§|"""
SENTENCES = r"""# ; # ; = # ; # = # ; # = # ; § = # ; # = 0 ; # = # = # ; # <= # ; # < # < # ; # ≠ #
    ; # → # ; # = # => # = # ; # = #, # = # ; set to 0: # = # ; # = # for ¤ ≠ ¤ ; at § = #: #
    ; # = #  (since # = #) ; let u = # ; u_¤ := # ; u(§) = # ; # =: u ; § ∈ (#, #] ; >= # ; § > #"""
NEW_NAMES = ("rho", "tau", "phi", "psi", "omega", "kappa", "nu", "chi", "zeta", "iota")
DEPTHS = (2, 3, 5, 9, 14, 29, 31, 100)


def patterns(*groups: str) -> list[str]:
    return [pattern.strip() for group in groups for pattern in group.split(";")]


FORMS = patterns(ARITHMETIC, ARITHMETIC, SUMS, MATRICES, CALCULUS, LATEX)


class LineMaker:
    def __init__(self, stage: Stage, rng: Random) -> None:
        self.stage, self.rng = stage, rng
        self.symbols = [*sorted(stage.scope.symbols), *sorted(stage.scope.known)]
        self.model = rng.choice(stage.steps).typed

    def fill(self, pattern: str, depth: int = 0) -> str:
        def filled(character: str) -> str:
            if character == "#":
                return self.expression(self.rng.randint(0, depth))
            options = {"§": self.symbols, "¤": "iijjk"}.get(character, character)
            return self.rng.choice(options)

        return "".join(map(filled, pattern))

    def expression(self, depth: int) -> str:
        return self.fill(self.rng.choice(FORMS if depth else patterns(ATOMS)), max(depth - 1, 0))

    def around(self, text: str) -> str:
        return self.rng.choice(("`", "`", "§ = `", "` = `", "` = 0")).replace("`", text)

    def sentence(self) -> list[str]:
        return [self.fill(self.rng.choice(patterns(SENTENCES)), 3)]

    def after_a_model_line(self) -> list[str]:
        return [self.model, *self.sentence()]

    def model_line_with_more(self) -> list[str]:
        """The line is often still true, and a true line takes the most checking."""
        extra = self.expression(self.rng.randint(1, 3))
        tail = self.rng.choice((f" + ({extra}) - ({extra})", f" + 0*({extra})", f" {extra}"))
        return [self.model + tail]

    def nested(self) -> list[str]:
        form, text = self.rng.choice(FORMS), self.rng.choice(self.symbols)
        for _ in range(self.rng.choice(DEPTHS)):
            text = self.fill(form.replace("#", "`", 1)).replace("`", text)
        return [self.fill(self.around("`")).replace("`", text)]

    def ambiguous(self) -> list[str]:
        pieces = self.rng.choices(patterns(AMBIGUOUS), k=self.rng.choice(DEPTHS))
        return [self.fill(self.around(self.rng.choice((" + ", " ")).join(pieces)))]

    def definitions(self) -> list[str]:
        """Each name uses the one before, so the last can stand for a huge expression."""
        lines, last = [], self.rng.choice(self.symbols)
        form = self.rng.choice(FORMS).replace("#", "`")
        for name in NEW_NAMES[: self.rng.randint(1, len(NEW_NAMES))]:
            lines.append(f"let {name} = {self.fill(form).replace('`', last)}")
            last = name
        return [*lines, self.fill(self.around(last))]

    def lines(self) -> list[str]:
        usual = (self.sentence, self.after_a_model_line, self.model_line_with_more)
        return self.rng.choice((*usual * 3, self.nested, self.ambiguous, self.definitions))()
