"""Translates an equation script. Whatever the script, the result is LaTeX that parses.

White space is not shown: it ends a term. `x^n-1` raises n-1, and `x^n -1` does not.
"""

from functools import lru_cache
from itertools import islice, takewhile
from typing import Literal

from pdf_to_md.hwp import equation_tokens as words
from pdf_to_md.hwp.equation_atoms import SPACE, Atom, Role, arrange, fence, join, upright_text
from pdf_to_md.hwp.equation_tokens import Token, tokenize
from pdf_to_md.language.symbols import map_symbols

MAX_DEPTH = 60  # of groups; a continued fraction in a textbook has ten
MAX_SCRIPT_CHARACTERS = 10_000  # a page of working has a thousand
QUARTERS = {"`": 1, "~": 4}  # the width of each typed space
SYMBOLS: tuple[tuple[dict[str, str], Role], ...] = (
    (words.ORDINARY | words.OTHER_SIGNS, "ordinary"),
    (words.OPERATORS | words.OPERATOR_SIGNS, "operator"),
    (words.RELATIONS | words.RELATION_SIGNS, "relation"),
    (words.FUNCTIONS, "function"),
    (words.LARGE_OPERATORS, "large"),
    ({"&": ""}, "column"),
    ({"#": ""}, "row"),
)
SYMBOL_ATOMS = {word: (latex, role) for table, role in SYMBOLS for word, latex in table.items()}
SCRIPTS: dict[str, Literal["sub", "sup"]] = {"_": "sub", "sub": "sub", "^": "sup", "sup": "sup"}
LIMITS: dict[str, Literal["sub", "sup"]] = {"from": "sub", "to": "sup"}
FONTS = {"rm": r"\mathrm", "it": "", "bold": r"\boldsymbol", "rmbold": r"\mathbf"}
PRIMES = {"'": 1, "′": 1, "’": 1, "″": 2, "prime": 1}
ENDS_TERM = {"", "}", "right", "of", "&", "#", *SCRIPTS, *LIMITS, *words.INFIXES}


class TooDeep(Exception):
    pass


@lru_cache(maxsize=4096)
def to_latex(script: str) -> str:
    script = map_symbols(script)
    if len(script) <= MAX_SCRIPT_CHARACTERS:
        try:
            return arrange(Parser(script).row(closers=()))
        except TooDeep:
            pass
    return upright_text(script)


def name(token: Token) -> str:
    """What the parser knows a token by; nothing else is ever taken for a keyword or a sign."""
    return token.text.lower() if token.kind == "keyword" else token.text if token.kind in ("sign", "end") else "word"


class Parser:
    def __init__(self, script: str) -> None:
        self.tokens = tokenize(script)[::-1]
        self.font = ""  # holds past the end of a group, as it does in Hancom Office
        self.depth = 0

    def next_name(self) -> str:
        """Looks past changes of font, which it applies."""
        while (word := name(self.tokens[-1])) in FONTS:
            self.font = FONTS[word]
            self.tokens.pop()
        return word

    def row(self, closers: tuple[str, ...]) -> list[Atom]:
        atoms: list[Atom] = []
        while (word := self.next_name()) and word not in closers:
            self.extend(atoms)
        return atoms

    def extend(self, atoms: list[Atom]) -> None:
        """Takes the next token, which may add an atom or change those before it."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooDeep
        token = self.tokens.pop()
        word = name(token)
        if word in SCRIPTS or word in LIMITS and last_atom(atoms).role == "large":
            slot = SCRIPTS.get(word) or LIMITS[word]
            base = script_base(atoms, slot)
            setattr(base, slot, self.term(is_limit=base.role == "large", takes_scripts=False))
        elif word in PRIMES and atoms and last_atom(atoms).role in ("ordinary", "function"):
            script_base(atoms, "sup").primes += PRIMES[word]
        elif word in ("deg", "°"):
            script_base(atoms, "sup").sup = r"\circ"
        elif word in words.INFIXES:
            numerator = take_term(atoms)
            atoms.append(Atom(f"{words.INFIXES[word]}{{{numerator}}}{{{self.term()}}}"))
        elif word in ("lsub", "lsup"):
            base_latex = take_term(atoms)
            atoms.append(Atom(f"{{}}{'_' if word == 'lsub' else '^'}{{{self.term()}}}{{{base_latex}}}"))
        elif word in ("sqrt", "root"):
            atoms.append(Atom(self.root(atoms), glued=token.glued))
        elif word != "}":
            atom = self.atom(token, word)
            atom.glued = token.glued
            atoms.append(atom)
        self.depth -= 1

    def atom(self, token: Token, word: str) -> Atom:
        if token.kind == "letters":
            return Atom(f"{self.font}{{{token.text}}}" if self.font else token.text)
        if token.kind == "number":
            return Atom(token.text)
        if token.kind == "space":
            quarters = sum(map(QUARTERS.__getitem__, token.text))
            return Atom("" if quarters < 2 else SPACE if quarters < 8 else r"\quad", "space")
        if token.kind == "keyword" and token.text in words.CAPITALS:
            return Atom(words.CAPITALS[token.text], SYMBOL_ATOMS[word][1])
        if word in SYMBOL_ATOMS:
            return Atom(*SYMBOL_ATOMS[word])
        if word == "{":
            return Atom(arrange(self.group_rest()), is_group=True)
        if word in PRIMES:
            return Atom(r"\prime" * PRIMES[word])
        if token.kind == "keyword":
            return self.construct(word, token)
        return Atom(token.text.strip('"'), "text")

    def construct(self, word: str, token: Token) -> Atom:
        if word in words.ACCENTS:
            argument = self.argument()
            is_letter = word in ("vec", "hat", "tilde") and len(argument) == 1
            return Atom((f"\\{word}" if is_letter else words.ACCENTS[word]) + f"{{{argument}}}")
        if word in words.GRIDS and self.next_name() == "{":
            self.tokens.pop()
            return Atom(arrange(self.group_rest(), words.GRIDS[word]), is_group=True)
        match word:
            case "left":
                opening, inner = self.delimiter(), arrange(self.row(closers=("right", "}")))
                closing = "."
                if self.next_name() == "right":
                    self.tokens.pop()
                    closing = self.delimiter()
                return Atom(fence(opening, inner, closing))
            case "right":
                return Atom(self.delimiter().strip("."))
            case "binom":
                return Atom(rf"\binom{{{self.argument()}}}{{{self.argument()}}}")
            case "rel" | "buildrel":
                arrow, above = self.argument(), self.argument()
                stack = rf"\overset{{{above}}}{{{arrow}}}"
                return Atom(rf"\underset{{{self.argument()}}}{{{stack}}}" if word == "rel" else stack, "relation")
            case "overbrace" | "underbrace":
                first, second = self.argument(), self.argument()
                brace = (
                    rf"\overbrace{{{first}}}^{{{second}}}"
                    if word == "overbrace"
                    else rf"\underbrace{{{second}}}_{{{first}}}"
                )
                return Atom(brace, is_group=True)
            case "longdiv":
                divisor, quotient, working = self.argument(), self.argument(), self.argument()
                return Atom(rf"\begin{{matrix}} & {quotient} \\ {{{divisor}}}) & \overline{{{working}}} \end{{matrix}}")
            case "color" | "scale":
                self.argument()
                return Atom("", "space")
            case "bigg":
                return Atom("", "space")
            case "to":
                return Atom(r"\to", "relation")
        return Atom(token.text, "text")

    def group_rest(self) -> list[Atom]:
        atoms = self.row(closers=("}",))
        if self.next_name():
            self.tokens.pop()
        return atoms

    def delimiter(self) -> str:
        self.next_name()
        token = self.tokens[-1]
        if token.kind == "sign" and len(token.text) > 1 and token.text[0] in words.DELIMITERS:
            self.tokens[-1] = Token("sign", token.text[1:], True)
            return words.DELIMITERS[token.text[0]]
        return words.DELIMITERS[self.tokens.pop().text] if token.text in words.DELIMITERS else "."

    def root(self, atoms: list[Atom]) -> str:
        """The index is given as `root 3 of x`, or as a raised number on nothing: `^3 sqrt x`."""
        index, radicand = "", self.term(factors_only=True)
        if self.next_name() == "of":
            self.tokens.pop()
            index, radicand = radicand, self.term(factors_only=True)
        elif atoms and not atoms[-1].base and atoms[-1].sup and atoms[-1].sub is None:
            index = atoms.pop().sup or ""
        index = f"{{{index}}}" if "]" in index or index.startswith(("{", "*")) else index
        return rf"\sqrt[{index}]{{{radicand}}}" if index else rf"\sqrt{{{radicand}}}"

    def argument(self) -> str:
        """A group, or one token with the arguments that it takes."""
        atoms: list[Atom] = []
        while self.next_name() not in ENDS_TERM and all(atom.role == "space" for atom in atoms):
            self.extend(atoms)
        return join(atoms)

    def script_follows(self) -> bool:
        """Whether the rest of this term has a script of its own, as in `x^2+y^2`, which is then a sum."""
        rest = takewhile(lambda token: token.glued and token.kind != "space", reversed(self.tokens))
        return any(name(token) in SCRIPTS for token in islice(rest, MAX_DEPTH))

    def term(self, *, is_limit: bool = False, takes_scripts: bool = True, factors_only: bool = False) -> str:
        """A group, or all up to the next white space. A relation ends it too, unless it is a limit such as k=1."""
        if self.next_name() == "{":
            self.tokens.pop()
            atoms = [Atom(arrange(self.group_rest()), is_group=True)]
            while takes_scripts and not factors_only and self.next_name() in SCRIPTS:
                self.extend(atoms)
            return join(atoms)
        atoms, open_brackets, started = [], 0, False
        while True:
            word, token = self.next_name(), self.tokens[-1]
            role = SYMBOL_ATOMS.get(word, ("", "ordinary"))[1]
            if word in SCRIPTS and takes_scripts and atoms:
                self.extend(atoms)
                continue
            open_brackets += (word in ("(", "[")) - (word in (")", "]"))
            ends = not token.glued or token.kind == "space" or word in ("{", "left", "sqrt", "root")
            if open_brackets > 0 or word in (")", "]"):
                ends = ends and bool(atoms) and atoms[0].base not in ("(", "[")
            elif role == "operator":
                ends |= factors_only or not takes_scripts and not is_limit and self.script_follows()
            elif role == "relation":
                ends |= not is_limit
            started = started or bool(atoms) and atoms[-1].role != "space"
            if word in ENDS_TERM or started and (ends or open_brackets < 0):
                return join(atoms)
            self.extend(atoms)


def last_atom(atoms: list[Atom]) -> Atom:
    return next((atom for atom in reversed(atoms) if atom.role != "space"), Atom("", "row"))


def script_base(atoms: list[Atom], slot: Literal["sub", "sup"]) -> Atom:
    """The atom that takes a script. After an operator, or where the place is taken, the script stands on nothing."""
    base = last_atom(atoms)
    if base.role in ("operator", "relation", "row", "column") or getattr(base, slot) is not None:
        atoms.append(Atom(""))
    while atoms[-1].role == "space":
        atoms.pop()
    return atoms[-1]


def take_term(atoms: list[Atom]) -> str:
    """Removes the term at the end of `atoms`: a group, or all back to white space or a relation."""
    while atoms and atoms[-1].role == "space":
        atoms.pop()
    start, open_brackets = len(atoms), 0
    while start:
        atom = atoms[start - 1]
        open_brackets += (atom.base in (")", "]")) - (atom.base in ("(", "["))
        stops = atom.role in ("space", "relation") and not open_brackets or atom.role in ("row", "column")
        if stops or open_brackets < 0 or start < len(atoms) and atom.is_group and not open_brackets:
            break
        start -= 1
        if not open_brackets and (atom.is_group or not atom.glued):
            break
    if start < len(atoms) - 1 and atoms[start].role == "operator":
        start += 1
    term = join(atoms[start:])
    del atoms[start:]
    return term
