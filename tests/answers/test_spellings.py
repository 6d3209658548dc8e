"""Texts, parted by ¦, and the verdict each must get."""

import math

import pytest

from quizzer.answers import preview
from quizzer.problem import Choice, PartKind
from tests.answers.parts import marked, part

TOTAL = math.exp(2) + math.e + math.exp(0.1)
AUC = part(0.8125, 0.1875)
LOSS = part(math.log(TOTAL) - 2, math.log10(TOTAL / math.exp(2)))
PROBS = part(tuple(math.exp(z) / TOTAL for z in (2, 1, 0.1)))
WIDTH = part(math.sqrt(8), math.sqrt(2))
MSE = part(1448.0, 7240.0)
COUNT = part(1448, kind=PartKind.INTEGER)
PERCENT = part(10.6, in_percent=True)
OPTIONS = (Choice("a", "Ridge"), Choice("b", "Lasso, scaled"), Choice("c", "Elastic net"))
ONE = part("b", "c", choices=OPTIONS)
SEVERAL = part("a, c", choices=OPTIONS, several=True)
YES = part("yes", choices=(Choice("yes"), Choice("no")))

CASES = [
    (AUC, "right", "0.8125¦13/16¦.8125¦0.81250¦81.25%¦81.25 %¦8.125e-1¦0.813¦0.812¦0.81¦0,8125"),
    (AUC, "right", " 0.8125 ¦1 - 3/16¦8125*10^-4¦≈0.81¦~0.81¦about 0.81¦AUC = 13/16 = 0.8125"),
    (AUC, "right", "0.81 (13/16)¦13/16 (0.8125)"),
    (AUC, "right", "0.8125.¦+0.81¦０．８１２５¦81 percent¦8.1×10⁻¹¦8.1 x 10^-1¦8.1E-1¦0,813¦13÷16"),
    (AUC, "right", "AUC: 0.81¦13/16 =¦P(y=1|x) ≈ 0.81¦13/16*100%¦$0.81$¦¾ + 1/16¦81¼%¦٠.٨١"),
    (AUC, "imprecise", "0.8¦8e-1"),
    (AUC, "mistake", "0.1875¦3/16¦0.19"),
    (AUC, "wrong", "-0.8125¦0.82¦0.80¦4/5¦1¦0¦81.25"),
    (AUC, "unreadable", "¦banana¦13/¦1/0¦9^9^9^9¦0.81, 0.19¦nan¦inf¦sqrt(-1)¦len('abc')¦13:16"),
    (AUC, "unreadable", "0.81 (0.8125)¦0.8 1¦>= 0.81¦(13/16¦13/16)¦1e999¦(-8)^0.5¦99999!¦1.2.3"),
    (LOSS, "right", "0.417¦0.42¦-ln(0.659)¦−log(0.659)¦ln(e^2 + e + e^0.1) - 2¦-LN 0.659"),
    (LOSS, "right", "-ln(0,659)¦-log(0,659)¦-np.log(0.659)¦–ln0.659¦-log[0.659]"),
    (LOSS, "mistake", "0.1811¦-log10(0.659)¦-log₁₀ 0.659"),
    (WIDTH, "right", "2sqrt(2)¦2√2¦sqrt(8)¦√(8)¦2**1.5¦2/0.7071¦2.83¦2.8¦4/√2¦\\sqrt{8}"),
    (WIDTH, "mistake", "1.414"),
    (WIDTH, "unreadable", "1/2sqrt(2)¦8/2√2¦cos 2pi"),
    (part(-1.0), "right", "-1¦−1¦b = -1¦2/-2¦3 + -2^2¦-1.0¦cos(180°)¦cos π¦-|2 - |-3||¦- 1"),
    (part(-1.0), "wrong", "1"),
    (MSE, "right", "1448¦7240/5¦1,448.0¦1.448e3¦1 448¦1\u2009448¦1'448¦1.448,0¦7 240/5¦1450"),
    (MSE, "mistake", "7240"),
    (MSE, "imprecise", "1000¦1400"),
    (MSE, "unreadable", "1,448"),
    (COUNT, "right", "1,448¦1448.0¦1 448¦7240/5"),
    (COUNT, "wrong", "1449¦1450¦1448.1¦1000"),
    (COUNT, "unreadable", "1.448"),
    (part(1234567.0), "right", "1,234,567¦1.234.567¦12,34,567¦1 234 567¦1.2e6"),
    (part(0.448), "right", "0,448"),
    (part(3.5), "right", "3 1/2¦3½¦3 ½¦3,5¦7(1/2)¦7·½"),
    (part(-3.5), "right", "-3 1/2¦−3½"),
    (part(0.7), "right", "0.7¦max(0,1-0.3)¦MAX(0, 1 - 0.3)¦max(0; 0,7)¦min(1,max(0,0.7),2)"),
    (part(0.7), "unreadable", "max(0, 1-0,3)¦max(0.7)¦log(1,5)"),
    (part(3.0), "right", "log(8,2)¦log2(8)¦log2 8¦log₂8¦log_3(27)¦log_{10}(1000)¦∛27¦ln 8/ln 2"),
    (part(10, kind=PartKind.INTEGER), "right", "C(5,2)¦5C2¦5 choose 2¦5!/(2!3!)¦binomial(5, 3)"),
    (part(math.exp(-2)), "right", "e^-2¦e⁻²¦exp(-2)¦1/e²¦sigmoid(-2)/σ(2)"),
    (part(math.tanh(1)), "right", "tanh 1¦tanh(sin(pi/2))"),
    (part(math.exp(3) / sum(map(math.exp, (1, 2, 3)))), "right", "20.1/30.2"),
    (part(16.0), "right", "2³⁺¹¦2⁵⁻¹¦15¹⁄₂ + 0.5¦4!-8 = 16¦4!=24, 24-8=16¦5C2 + 6¦max(0,16)"),
    (part(16.0), "unreadable", "1₆¦3!!¦100 % 16¦x != 16¦\\sqrt[3]{8}¦log_2.5¦5C2.5¦1 200C2"),
    (part(16.0), "unreadable", "1e-3 1/2¦1e-3 000¦max(1,000.5, 2)¦max(1,000)"),
    (part(0.125), "right", "0.12¦0.13"),
    (part(0.0), "right", "0¦-0¦0.00¦0.1 + 0.2 - 0.3¦1e-9¦0e99999999999999999999"),
    (part(0.0), "wrong", "0.001¦1e-8"),
    (part(3e-12), "wrong", "0"),
    (PERCENT, "right", "10.6¦10.6%¦11%¦11¦100% - 89.4%¦0.106*100"),
    (PERCENT, "imprecise", "0.106"),
    (PROBS, "right", "0.659, 0.242, 0.0986¦(0.659,0.242,0.099)¦[0.659 0.242 0.0986]"),
    (PROBS, "right", "0,659; 0,242; 0,0986¦0.66, 0.24, 0.10¦0,659, 0,242, 0,0986¦0,66 0,24 0,10"),
    (PROBS, "right", "66%, 24% and 9.9%¦(e^2, e, e^0.1)/11.21¦p ≈ (≈0.66, ≈0.24, ≈0.099)"),
    (PROBS, "imprecise", "0.7, 0.2, 0.1¦0.66, 0.24, 0.1"),
    (PROBS, "wrong", "0.242, 0.659, 0.0986"),
    (PROBS, "unreadable", "0.659, 0.242¦0.659¦0.659, , 0.0986¦1, 2, 3, 4¦()"),
    (part((1.0, -2.0)), "right", "w = (1, -2)¦[1 -2]¦1,-2¦<1, -2>¦⟨1; −2⟩¦(1, -2)ᵀ¦-(-1, 2)"),
    (part((1.0, -2.0)), "right", "w1 = 1, w2 = -2¦np.array([1., -2.])¦[[1], [-2]]¦(1, -2).¦1, -2,"),
    (part((1.0, -2.0)), "right", "max(0,1), min(0,-2)¦ln e -2¦3 - 2, 1 - 3"),
    (part((1.0, -2.0)), "unreadable", "1 - 2¦(0, -3) + 1¦(1, 2)^2¦(1,2)(3,4)"),
    (part((0.25, 0.5)), "right", "(1,2)/4¦0.25*(1,2)¦1/4(1, 2)¦¼ ½¦1/4 1/2¦¼(1 2)"),
    (part((1.0, 2.0, -3.0, 4.0)), "right", "1,2,-3,4"),
    (part((100.0, 200.0)), "right", "100,200¦100 200"),
    (ONE, "right", "b¦B¦b)¦(b)¦b.¦lasso, scaled¦b) Lasso, scaled¦option B"),
    (ONE, "mistake", "c¦elastic NET"),
    (ONE, "unreadable", "d¦a b¦none¦¦?"),
    (SEVERAL, "right", "a, c¦c a¦A and C¦AC¦(a) (c)¦c;a¦ridge and elastic net¦a & c"),
    (SEVERAL, "wrong", "a¦abc¦none¦all"),
    (part("none", choices=OPTIONS, several=True), "right", "none¦None of them."),
    (YES, "right", "y¦Yes!"),
    (YES, "wrong", "N¦no"),
    (part("+1", choices=(Choice("+1"), Choice("-1"))), "right", "+1¦1"),
    (part("a", choices=(Choice("a", "Σ"), Choice("b", "σ"))), "unreadable", "Σ"),
]


@pytest.mark.parametrize(
    ("asked", "verdict", "text"),
    [(asked, verdict, text) for asked, verdict, texts in CASES for text in texts.split("¦")],
)
def test_verdict(asked, verdict, text):
    result = marked(asked, text)
    assert result.verdict == verdict, result
    assert preview(asked, text).readable == (verdict != "unreadable")
    assert result.message or not result.verdict.asks_again
