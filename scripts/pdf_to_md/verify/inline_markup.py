"""Reads the markup within one line of Markdown or HTML.

Emphasis needs no reading: its delimiters are not letters, so the gates pass over them.
"""

import re
import unicodedata
from functools import cache
from html import unescape

from pdf_to_md.markdown.comments import ANY_COMMENT
from pdf_to_md.verify.letters import LABEL_CLOSE, LABEL_OPEN, MATH_CLOSE, MATH_OPEN, SCRIPT

# What is not text comes back between two of these, as a letter that names it and its argument.
EVENT = "\x06"
BREAK, PAGE, PICTURE, REGION, READING, END_READING, MATH, NATIVE, ALT = "bpirRemna"
LINE_BREAK = f"{EVENT}{BREAK}{EVENT}"

BLOCK_TAGS = "br|p|div|li|ul|ol|h[1-6]|hr|pre|blockquote|caption|figure|figcaption|details|summary|center"
INLINE_TAGS = "a|b|i|u|s|em|strong|del|ins|mark|span|code|font|small|big|strike|thead|tbody|tfoot|colgroup|col"
TARGET = r"\(\s*(?:<(?P<{0}_angled>[^<>]*)>|(?P<{0}>(?:\\.|[^()\\]|\([^()]*\))*))[^()]*\)"
MAYBE_MARKUP = re.compile(r"[\\<\[&$`]")
MAY_QUOTE = re.compile(r"[\\`$\[]|<!--|<img")  # within these a tag may be text
HTML = rf"""
    <!--(?P<comment>(?:(?!<!--).)*?)-->
  | (?P<block></?(?i:{BLOCK_TAGS})(?:\s[^<>]*)?/?>)
  | (?P<style></?(?i:{INLINE_TAGS})(?:\s+[\w-]+=[^<>]*)?/?>)
  | (?P<script></?(?i:su[bp])>)
  | (?P<img><(?i:img)\s(?:"[^"]*"|[^<>"])*>)
  | (?P<entity>&\#?\w+;)
  | \[\^(?P<label>[^\]\s]+)\]
  | (?P<math>\$\$.+?\$\$ | \$(?![\s$])(?:\\.|[^$\\])+?(?<!\s)\$)
"""
MARKDOWN = rf"""
    \\(?P<escaped>[!-/:-@\[-`{{-~])
  | (?P<ticks>`+)(?P<code>[^`]+)(?P=ticks)
  | (?P<picture>!\[(?P<alt>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\]{TARGET.format("file")})
  | \[(?!\^)(?P<link>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\]{TARGET.format("address")}
"""
IN_HTML = re.compile(rf"(?=[<&\[$])(?:{HTML})", re.X)
IN_MARKDOWN = re.compile(rf"(?=[\\`!<&\[$])(?:{MARKDOWN}|{HTML})", re.X)
SOURCE = re.compile(r"""\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)
ALT_TEXT = re.compile(r'\salt="([^"]*)"')
TITLE = re.compile(r"""\s+["'].*""")
LATEX = re.compile(r"\\begin\{array\}\{[^{}]*\}|\\(?:begin|end|label|[hv]space|color)\{[^{}]*\}|\\([A-Za-z]+)|\\.|[_^]")
FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|lg|exp|lim(?:inf|sup)?|min|max|inf|sup|det|dim|ker|deg|arg|gcd|hom|Pr|mod"
)
LETTER_COMMANDS = {"ell": "l", "hbar": "ħ", "bmod": "mod", "pmod": "mod", "Re": "R", "Im": "I", "aleph": "ℵ"}


def event(kind: str, argument: str = "") -> str:
    return f"{EVENT}{kind}{argument}{EVENT}"


def note_label(label: str) -> str:
    """Of a label, only leading digits can be the source's own mark."""
    return f"{LABEL_OPEN}{re.sub(r'[^0-9].*', '', label)}{LABEL_CLOSE}"


@cache
def _command_letters(name: str) -> str:
    if FUNCTION.fullmatch(name):
        return name
    greek = name.removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    try:
        return unicodedata.lookup(f"GREEK SMALL LETTER {greek}")
    except KeyError:
        return LETTER_COMMANDS.get(name, {"pm": "±"}.get(name, " "))


def latex_letters(latex: str) -> str:
    """The glyphs that a formula would print, as far as they are letters, digits and signs."""

    def printed(match: re.Match[str]) -> str:
        return _command_letters(match[1]) if match[1] else "%" if match[0] == "\\%" else SCRIPT

    return LATEX.sub(printed, latex)


class InlineReader:
    def __init__(self, math_apart: bool) -> None:
        self.math_apart = math_apart  # formulas leave the text, for a source that stores them apart

    def read(self, line: str, html: bool = False) -> str:
        if "<b" in line and not MAY_QUOTE.search(line):  # the commonest tags need no pattern
            line = line.replace("<b>", "").replace("</b>", "").replace("<br>", LINE_BREAK)
        if not MAYBE_MARKUP.search(line):
            return line
        return (IN_HTML if html else IN_MARKDOWN).sub(self._replace, line)

    def math(self, latex: str) -> str:
        return event(MATH, latex) if self.math_apart else f"{MATH_OPEN}{latex_letters(latex)}{MATH_CLOSE}"

    def _replace(self, match: re.Match[str]) -> str:
        match match.lastgroup:
            case "escaped":
                return match["escaped"]
            case "block":
                return LINE_BREAK
            case "style":
                return ""
            case "script":
                return SCRIPT
            case "entity":
                return unescape(match[0]).replace("\n", " ")
            case "comment":
                return _comment(match["comment"].strip())
            case "code":
                return match["code"]
            case "label":
                return note_label(match["label"])
            case "math":
                return self.math(unescape(match[0].strip("$")) if match.re is IN_HTML else match[0].strip("$"))
            case "picture":
                link = match["file_angled"] or TITLE.sub("", match["file"] or "").strip()
                return event(PICTURE, link) + event(ALT, unescape(match["alt"]))
            case "img":
                source, alt = SOURCE.search(match[0]), ALT_TEXT.search(match[0])
                link = unescape(source[source.lastindex or 0]) if source else ""
                return event(PICTURE, link) + event(ALT, unescape(alt[1]) if alt else "")
        return self.read(match["link"])


def _comment(text: str) -> str:
    ours = ANY_COMMENT.fullmatch(text)
    if ours is None:
        return ""
    if ours[1]:
        return event(PAGE, ours[1])
    if ours[4]:
        return event(NATIVE, ours[4])
    return event({"region": REGION, "reading": READING}.get(ours[2], END_READING), ours[3] or "")
