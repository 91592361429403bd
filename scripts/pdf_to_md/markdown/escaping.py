"""Keeps document text from being read as markup, with as few backslashes as GitHub's parser allows."""

import re
import unicodedata
from html import escape
from urllib.parse import quote

SAFE_LINK = re.compile(r"(?:https?://|mailto:|tel:)\S", re.I)

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff]")
SURROGATE = re.compile(r"[\ud800-\udfff]")
WHITE_SPACE = re.compile(r"\s+")

MAYBE_MARKUP = re.compile(r"[\\`*_~$<&\[\]!]|://|www\.")
MARKUP = re.compile(
    r"""
      (?P<harmless> (?<=\ )(?:\*+|_+)(?=\ ) | (?<=[^\W_])_+(?=[^\W_]) )
    | [`*_$]
    | \\(?![^\W_])
    | <(?![^\x00-\x1f!-\x7f])
    | &(?=\#?\w+;)
    | \[(?=\^)
    | \](?=\()
    """,
    re.X,
)
# GitHub links a bare address up to the next space, and shows any backslash or delimiter that it swallows.
ADDRESS = re.compile(r"(?i:https?|ftp)(?=://\S)|www(?=\.)")
PLAIN_ADDRESS = re.compile(r"[^\s\\]*(?= |(?P<at_end>$))")
BLOCK_START = re.compile(r"#{1,6}(?: |$)|[>|]|[-+](?: |$)|-[-: |]*$|:-|\[(?:(?:[^\]\\]|\\.)*\]:|[ xX]\](?!\())")
LIST_NUMBER = re.compile(r"\d{1,9}(?=[.)](?: |$))")
UNSAFE_IN_URL = re.compile(r"""[\s\x00-\x1f\x7f\ud800-\udfff<>()\[\]"'`\\|$]""")
UNSAFE_IN_NAME = re.compile(r"[^\w.\-]")

LATEX_HAZARDS = (
    (re.compile(r"(?<!\\)((?:\\\\)*)\$"), r"\1\\$"),
    (re.compile(r"\\+$"), ""),
    (re.compile(r"(<|\](?=\()|\[(?=\^)|(?<![^\W_])(?<!\\)_)(?! )"), r"\1 "),
    (re.compile(r"\*"), r"{\\ast}"),
    (re.compile(r"`"), "'"),
)


def printable(text: str) -> str:
    """NFC comes before escaping, because it can turn other characters into a backtick or a semicolon."""
    return unicodedata.normalize("NFC", SURROGATE.sub("\ufffd", CONTROL.sub("", text)))


def tidy(text: str) -> str:
    if not text.isprintable():  # a space is the only white space that is printable
        return WHITE_SPACE.sub(" ", printable(text))
    while "  " in text:
        text = text.replace("  ", " ")
    return unicodedata.normalize("NFC", text)


def _backslash(match: re.Match[str]) -> str:
    return match[0] if match["harmless"] else "\\" + match[0]


def escape_text(text: str, *, tildes: bool, last: bool, in_brackets: bool = False) -> str:
    """`tildes`: the line has more than one, so a pair could strike. `last`: nothing follows on the line."""
    if not MAYBE_MARKUP.search(text):
        return text
    if in_brackets:
        text = re.sub(r"[\\`*_$<&\[\]]", r"\\\g<0>", text)
    else:
        text = MARKUP.sub(_backslash, text)
        if not last and text[-1] in "[]!":
            text = f"{text[:-1]}\\{text[-1]}"
    if tildes:
        text = text.replace("~", "\\~")
    if "\\<!" in text:
        # Programs find our page comments by pattern, so a quoted one must not hold the pattern.
        text = text.replace("\\<!", "&lt;!")

    def unlink(match: re.Match[str]) -> str:
        rest = PLAIN_ADDRESS.match(match.string, match.end())
        intact = rest and "&lt;" not in rest[0] and (last or rest["at_end"] is None)
        return match[0] if intact else match[0] + "\\"

    return ADDRESS.sub(unlink, text) if "://" in text or "www." in text else text


def escape_line_start(line: str) -> str:
    if number := LIST_NUMBER.match(line):
        return f"{number[0]}\\{line[number.end() :]}"
    return "\\" + line if BLOCK_START.match(line) else line


def escape_html(text: str) -> str:
    if "&" in text or "<" in text or ">" in text:
        text = escape(text, quote=False)
    return text.replace("$", "&#36;") if "$" in text and text.count("$") > 1 else text


def guard_latex(latex: str) -> str:
    """The same formula, spelt so that it can neither close its dollars nor start a tag, link or emphasis."""
    latex = tidy(latex).strip()
    for hazard, spelling in LATEX_HAZARDS:
        if hazard.search(latex):  # `sub` prepares its template even when nothing matches
            latex = hazard.sub(spelling, latex)
    return latex.strip()


def _percent(match: re.Match[str]) -> str:
    return quote(match[0], safe="", errors="replace")


def safe_link(url: str) -> str:
    """The address as a link may hold it, or nothing if its scheme could run code or open a local file."""
    url = url.strip()
    return UNSAFE_IN_URL.sub(_percent, url) if SAFE_LINK.match(url) else ""


def link_to_name(name: str) -> str:
    return UNSAFE_IN_NAME.sub(_percent, name)
