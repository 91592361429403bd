"""The pieces of a translated equation, and how they are written out."""

import re
from dataclasses import dataclass
from typing import Literal
from unicodedata import category, normalize

Role = Literal["ordinary", "operator", "relation", "large", "function", "space", "text", "column", "row"]

SPACE = r"\ "
SELF_SPACING = ("operator", "relation")
WITHOUT_LIMITS = {r"\bigcup": r"\cup", r"\bigcap": r"\cap"}
COMMAND_END = re.compile(r"\\[A-Za-z]+$")
MATH_SIGNS = re.compile("([\\u2100-\\u245f\\u27c0-\\u2aff])")
TALL = re.compile(r"\\(?:frac|genfrac|binom|sum|prod|i*int|begin|left[^a-z])")
TEXT_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "{}$%&#_"}
    | {"*": "∗", "|": "∣", "`": "‘", "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


@dataclass(slots=True)
class Atom:
    """A base with its scripts. A "text" atom holds its words plain, so that neighbours can be joined."""

    base: str
    role: Role = "ordinary"
    glued: bool = False
    sub: str | None = None
    sup: str | None = None
    primes: int = 0
    is_group: bool = False  # it was written in braces, which end a term

    @property
    def is_bare(self) -> bool:
        return self.sub is None and self.sup is None and not self.primes

    def latex(self) -> str:
        base = upright_text(self.base) if self.role == "text" else self.base
        if self.is_bare:
            return WITHOUT_LIMITS.get(base, base)
        if not base or self.is_group and not re.fullmatch(r"\w+|\\[A-Za-z]+(?:\{\w+\})?", base):
            base = f"{{{base}}}"
        sub, sup = (f"{mark}{{{script}}}" if script else "" for mark, script in (("_", self.sub), ("^", self.sup)))
        return base + sub + "'" * self.primes + sup


def upright_text(words: str) -> str:
    """Mathematical signs stay outside `\\text`, where KaTeX refuses them."""
    shown = "".join(c if c.isprintable() and category(c)[0] != "M" else " " for c in normalize("NFC", words))
    parts = MATH_SIGNS.split(" ".join(shown.split()))
    return "".join(
        f"{{{part}}}" if index % 2 else rf"\text{{{part.translate(TEXT_ESCAPES)}}}"
        for index, part in enumerate(parts)
        if part
    )


def join(atoms: list[Atom]) -> str:
    """One line. Hancom needs spaces typed by hand that LaTeX sets by itself, so those at the ends go."""
    filled = [index for index, atom in enumerate(atoms) if atom.role != "space" and (atom.base or not atom.is_bare)]
    merged: list[Atom] = []
    for atom in atoms[filled[0] : filled[-1] + 1] if filled else ():
        before = next((other for other in merged[:-3:-1] if other.role != "space"), None)
        if atom.role == "text" and before and before.role == "text" and before.is_bare:
            gap = "" if atom.glued and before is merged[-1] else " "
            del merged[-1 if before is merged[-1] else -2 :]
            atom = Atom(before.base + gap + atom.base, "text", False, atom.sub, atom.sup, atom.primes)
        if atom.role in SELF_SPACING and merged and merged[-1].base == SPACE:
            merged.pop()
        if not (atom.base == SPACE and merged and merged[-1].role in SELF_SPACING and merged[-1].base != ","):
            merged.append(atom)
    parts: list[str] = []
    for atom in merged:
        if latex := atom.latex():
            if parts and (latex[0].isalnum() or latex[0] == "@") and COMMAND_END.search(parts[-1][-24:]):
                parts.append(" ")
            parts.append(latex)
    return "".join(parts)


def arrange(atoms: list[Atom], environment: str = "") -> str:
    """Several lines or columns need an environment; the author's own, or else one that just stacks them."""
    if not environment and all(atom.role not in ("row", "column") for atom in atoms):
        return join(atoms)
    grid: list[list[list[Atom]]] = [[[]]]
    for atom in atoms:
        if atom.role == "row":
            grid.append([[]])
        elif atom.role == "column":
            grid[-1].append([])
        else:
            grid[-1][-1].append(atom)
    rows = [[join(cell) for cell in row] for row in grid]
    rows = [[cell for cell in row if cell] if environment == "cases" else row for row in rows if any(row)]
    if environment in ("", "matrix", "aligned") and sum(map(len, rows)) <= 1:
        return rows[0][0] if rows else ""
    environment = environment or ("aligned" if any(len(row) > 1 for row in rows) else "gathered")
    # After a line break, "[" and "*" would be read as its options.
    lines = r" \\ ".join(re.sub(r"^(?=[\[*])", "{}", " & ".join(row)) for row in rows)
    return rf"\begin{{{environment}}} {lines} \end{{{environment}}}"


def fence(opening: str, inner: str, closing: str) -> str:
    """Brackets grow only where they have to, so that f(x) stays readable as plain text."""
    if TALL.search(inner) or "." in (opening, closing):
        opening, closing = r"\left" + opening, r"\right" + closing
    return join([Atom(opening), Atom(inner), Atom(closing)])
