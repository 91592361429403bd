import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdf_to_md.hwp import equation_tokens
from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.equation_parser import to_latex
from pdf_to_md.hwp.raw_text import scan_text
from pdf_to_md.markdown.escaping import guard_latex
from tests.hwp.katex import katex_errors
from tests.support.needs import corpus_file

CASES = {
    "sqrt {3} of {5}": r"\sqrt[3]{5}",
    "^3sqrt{x^2 +1}": r"\sqrt[3]{x^{2}+1}",
    "root3 over 2 a": r"\frac{\sqrt{3}}{2}a",
    "y=-1 over 2x +{a} over {b}c": r"y=-\frac{1}{2x}+\frac{a}{b}c",
    "10a^3 over b^2": r"\frac{10a^{3}}{b^{2}}",
    "(a + b) over (c - d)": r"\frac{(a+b)}{(c-d)}",
    "x^n-1 + x^n -1": "x^{n-1}+x^{n}-1",
    "x^2+y^2=1": "x^{2}+y^{2}=1",
    "a_n=3": "a_{n}=3",
    "sum_k=1^n k": r"\sum_{k=1}^{n}k",
    "int from 0 to 3 x dx": r"\int_{0}^{3}xdx",
    "lim_{x->inf} logx": r"\lim_{x\rightarrow\infty}\log x",
    "rmbarAB it le piover2": r"\overline{\mathrm{AB}}\le\frac{\pi}{2}",
    "h_{initial}": "h_{initial}",
    "f`prime LEFT ( x RIGHT )": "f'(x)",
    "LEFT { 1 over n RIGHT }": r"\left\{\frac{1}{n}\right\}",
    "LEFT ( x": r"\left(x\right.",
    "= _5 rm C it _2": r"={}_{5}\mathrm{C}_{2}",
    "90 DEG": r"90^{\circ}",
    "A UNION B RARROW OMEGA rarrow omega": r"A\cup B\Rightarrow\Omega\rightarrow\omega",
    "cases{1 && x>0 # 0 && 그~밖}": r"\begin{cases} 1 & x>0 \\ 0 & \text{그 밖} \end{cases}",
    "pmatrix{a & b # c & d}": r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}",
    "a &= b # &= c": r"\begin{aligned} a & =b \\  & =c \end{aligned}",
    "n choose k": r"\binom{n}{k}",
    "A REL -> {a} {b} B": r"A\underset{b}{\overset{a}{\rightarrow}}B",
    'color {255,0,0} {3} % "a_$"': r"3\%\text{a\_\$}",
    "{a} over b}": r"\frac{a}{b}",
    "  ": "",
}
SIGNS = [*"{}{}{}^_^_&#`~'\"()[]|<>\\$%*.,°", "->", "x", "AB", "가", "□", "\u0301"]
WORDS = sorted({*equation_tokens.KEYWORDS, *equation_tokens.CAPITALS})
STRUCTURE = [*equation_tokens.STRUCTURE.split(), *equation_tokens.GRIDS, *equation_tokens.INFIXES, "not", "bar", "sum"]


def random_script(chance):
    tokens = [chance.choice(chance.choice([SIGNS, SIGNS, WORDS, STRUCTURE])) for _ in range(chance.randint(1, 14))]
    return "".join(token + chance.choice(["", " "]) for token in tokens)


@pytest.mark.parametrize(("script", "latex"), CASES.items())
def test_translation(script, latex):
    assert to_latex(script) == latex


def test_any_script_gives_latex_that_parses():
    chance = random.Random(1)
    scripts = [*CASES, *(f"a {word} b" for word in WORDS), *(random_script(chance) for _ in range(5000))]
    scripts += ["{" * 500, "sqrt " * 500, "a over " * 1000, "x" + "^x" * 1000]
    assert katex_errors([guard_latex(to_latex(script)) for script in scripts]) == []


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from([*SIGNS, *STRUCTURE]).filter(lambda token: token not in ("color", "scale"))
        | st.integers(10, 99)
    )
)
def test_no_number_is_lost_or_invented(tokens):
    script = " ".join(map(str, tokens))
    assert sorted(re.findall(r"\d\d", to_latex(script))) == sorted(re.findall(r"\d\d", script))


@pytest.mark.parametrize(
    "name", ["exam-csat-math-2025.hwp", "exam-math-mock-2023-09.hwp", "exam-math-mock-2023-09.hwpx"]
)
def test_every_equation_of_an_exam_parses(name):
    source = scan_text(open_container(corpus_file(f"hwp/{name}").read_bytes()))
    formulas = [guard_latex(to_latex(piece.text)) for piece in source if piece.role == "equation"]
    assert len(formulas) > 400
    assert katex_errors(formulas) == []
