"""The words of Hancom's equation script, and a script cut into them. `rmbarAB` is three tokens."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple


def table(same: str = "", others: str = "") -> dict[str, str]:
    """`same` lists the words that LaTeX spells alike; `others` lists a word, then its LaTeX, and so on."""
    pairs = others.split()
    return {word: "\\" + word for word in same.split()} | dict(zip(pairs[::2], pairs[1::2], strict=True))


SMALL_GREEK = table(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega vartheta varpi varsigma varphi varepsilon varrho",
    r"omicron o varupsilon \Upsilon",
)
CAPITAL_GREEK = table(
    "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    "Alpha A Beta B Epsilon E Zeta Z Eta H Iota I Kappa K Mu M Nu N Omicron O Rho P Tau T Chi X",
)
ORDINARY = SMALL_GREEK | table(
    "aleph hbar imath jmath ell wp emptyset forall exists partial nabla infty lnot dagger ddagger cdots ldots vdots "
    "ddots triangle angle bot top diamond star square",
    r"""ohm \Omega liter \ell imag \Im angstrom \mathring{A} exist \exists inf \infty infinity \infty
    triangled \nabla msangle \measuredangle sangle \sphericalangle rtangle \llcorner laplace \mathcal{L}
    centigrade {}^{\circ}\mathrm{C} fahrenheit {}^{\circ}\mathrm{F} lslant / rslant \backslash att \text{※}
    hund \% thou \text{‰} well \# base \text{⌂} benzene \text{⌬} vert \vert dotsaxis \cdots dotslow \ldots""",
)
OPERATORS = table(
    "times div cdot circ bullet ast bigcirc cap cup sqcap sqcup oplus ominus otimes odot oslash vee wedge uplus",
    r"""divide \div plusminus \pm minusplus \mp smallunion \cup smallinter \cap dsum \dotplus xor \veebar
    lor \vee land \wedge""",
)
RELATIONS = table(
    "subset supset subseteq supseteq in owns notin leq geq le ge sqsubset sqsupset sqsubseteq sqsupseteq lll ggg "
    "prec succ neq ne doteq sim approx simeq cong equiv asymp propto therefore because vdash dashv models perp "
    "parallel uparrow downarrow nwarrow searrow nearrow swarrow mapsto rightarrow leftarrow",
    r"""identical \equiv image \fallingdotseq reimage \risingdotseq iso \Bumpeq hleft \dashv superset \supset
    larrow \leftarrow rarrow \rightarrow udarrow \updownarrow lrarrow \leftrightarrow hookleft \hookleftarrow
    hookright \hookrightarrow nsubset \not\subset nsupset \not\supset""",
)
# Words whose case matters. Any other may be written in either.
CAPITALS = (
    CAPITAL_GREEK
    | {word.upper(): latex for word, latex in CAPITAL_GREEK.items()}
    | table(
        others=r"""LARROW \Leftarrow RARROW \Rightarrow UPARROW \Uparrow DOWNARROW \Downarrow UDARROW \Updownarrow
        LRARROW \Leftrightarrow VERT \Vert"""
    )
)
FUNCTIONS = table(
    "sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan log ln lg exp max min det gcd hom ker arg dim"
) | {word: rf"\operatorname{{{word}}}" for word in ("cosec", "asin", "acos", "atan", "lcm", "mod", "arc")}
FUNCTIONS |= {word: rf"\operatorname{{{word}}}" for word in ("if", "for", "and")}
LARGE_OPERATORS = table(
    "sum prod coprod int oint lim bigcup bigcap bigsqcup bigoplus bigotimes bigodot biguplus bigvee bigwedge",
    r"""dint \iint tint \iiint odint \oiint otint \oiiint union \bigcup inter \bigcap smallsum \sum smallprod \prod
    smallcoprod \coprod smallint \int smalloint \oint""",
)
ACCENTS = table(
    "acute grave dot ddot check overline underline not",
    r"""bar \overline vec \overrightarrow dyad \overleftrightarrow under \underline hat \widehat tilde \widetilde
    arch \overset{\frown} box \boxed""",
)
GRIDS = table(
    others="""matrix matrix pmatrix pmatrix bmatrix bmatrix dmatrix vmatrix cases cases pile matrix lpile matrix
    rpile matrix eqalign aligned ladder matrix sladder matrix col matrix lcol matrix rcol matrix"""
)
INFIXES = {"over": r"\frac", "atop": r"\genfrac{}{}{0pt}{}", "choose": r"\binom"}
STRUCTURE = """left right sqrt root of from to sub sup lsub lsup rm it bold rmbold prime deg binom rel buildrel color
scale bigg longdiv overbrace underbrace"""
KEYWORDS = frozenset(STRUCTURE.split()).union(
    ORDINARY, OPERATORS, RELATIONS, FUNCTIONS, LARGE_OPERATORS, ACCENTS, GRIDS, INFIXES
)

OPERATOR_SIGNS = table(others=r"+ + - - − - +- \pm -+ \mp * * × \times ÷ \div · \cdot ± \pm")
RELATION_SIGNS = table(
    others=r"""= = < < > > , , : : ; ; != \neq == \equiv <= \leq >= \geq << \ll >> \gg <<< \lll >>> \ggg
    -> \rightarrow <-> \leftrightarrow ≤ \leq ≥ \geq ≠ \neq → \rightarrow ⊥ \perp ∈ \in"""
)
OTHER_SIGNS = table(
    others=r"( ( ) ) [ [ ] ] | | / / . . ! ! ? ? @ @ % \% $ \$ \ \backslash □ \square ∞ \infty ∑ \sum ∫ \int"
)
DELIMITERS = table(others=r"""( ( ) ) [ [ ] ] { \{ } \} | | || \Vert < \langle > \rangle . . / / vert | VERT \Vert""")


Kind = Literal["keyword", "letters", "number", "text", "space", "sign", "end"]

TOKEN = re.compile(
    r"""(\s*)(?:([A-Za-z]+)|([0-9]+(?:\.[0-9]+)?)|("[^"]*"?|[^\W\x00-\x7f]+)|([`~]+)"""
    r"""|(<->|<<<|>>>|->|\+-|-\+|!=|==|<=|>=|<<|>>|\S))"""
)
KINDS: tuple[Kind, ...] = ("letters", "number", "text", "space", "sign")
LONGEST_KEYWORD = max(map(len, KEYWORDS))
MAX_VARIABLES = 2  # more small letters than this after a keyword make an ordinary word, such as "initial"
MAX_WORD = 40  # nobody runs this many keywords together
SURE_KEYWORD = 4  # one this long is a keyword even after a variable, as in "aoverb"


class Token(NamedTuple):
    kind: Kind
    text: str
    glued: bool  # no white space stands before it


def tokenize(script: str) -> list[Token]:
    tokens = []
    for match in TOKEN.finditer(script.rstrip()):
        group = match.lastindex or 0
        kind, text, glued = KINDS[group - 2], match[group], not match[1]
        for word in split_word(text) if kind == "letters" else (text,):
            tokens.append(Token("keyword" if kind == "letters" and is_keyword(word) else kind, word, glued))
            glued = True
    return [*tokens, Token("end", "", False)]


def is_keyword(word: str) -> bool:
    return word.lower() in KEYWORDS or word in CAPITALS


@lru_cache(maxsize=1024)
def split_word(word: str) -> tuple[str, ...]:
    if is_keyword(word) or len(word) > MAX_WORD:
        return (word,)
    for size in range(min(len(word) - 1, LONGEST_KEYWORD), 1, -1):
        start = word[:size]
        # Capitals name points, so "INC" and "TOP" are only keywords when they stand alone.
        if is_keyword(start) and (start.islower() or size >= SURE_KEYWORD):
            rest = split_word(word[size:])
            if all(is_keyword(part) or len(part) <= MAX_VARIABLES or part.isupper() for part in rest):
                return (start, *rest)
    if len(word) > SURE_KEYWORD:
        rest = split_word(word[1:])
        if len(rest[0]) >= SURE_KEYWORD and is_keyword(rest[0]):
            return (word[0], *rest)
    return (word,)
