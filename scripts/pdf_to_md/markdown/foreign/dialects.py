"""What each writer of Markdown means by it."""

import re
from dataclasses import dataclass

LINK = r"\[[^\]\n]*\]\([^)\n]*\)"
NOTE = r"\[\^\w+\]"
# kordoc passes these through unescaped, so only the source tells whose they are.
LEFT_BARE_BY_KORDOC = re.compile(rf"!?{LINK}|{NOTE}|<[^<>\n]*>|&#?\w+;|~~|\$[^$\n]+\$|\\[^\w\s*~`|$#<]")


@dataclass(frozen=True, slots=True)
class Dialect:
    doubtful: re.Pattern[str]  # inline syntax that is text if the source has it, or if there is no source to ask
    has_math: bool = False
    unused_rules: tuple[str, ...] = ()  # it never writes their syntax, and leaves it unescaped in text
    by_hand: bool = False  # it has Markdown inside HTML cells, and may forget to escape an asterisk


NO_CODE = ("backticks", "fence")
# A transcript has no picture files, and "[illegible](주)" is no link.
NO_TARGET = re.compile(r"!\[|<img\b|\[(?!\^)(?=[^\]\n]*\]\((?!https?://|mailto:|tel:))")

DIALECTS = {
    "transcript": Dialect(NO_TARGET, has_math=True, by_hand=True),
    "own": Dialect(NO_TARGET, has_math=True),
    "kordoc_hwp": Dialect(LEFT_BARE_BY_KORDOC, has_math=True, unused_rules=NO_CODE),
    "kordoc_pdf": Dialect(LEFT_BARE_BY_KORDOC, unused_rules=NO_CODE),
    "literal": Dialect(
        re.compile(rf"!{LINK}"),
        unused_rules=(*NO_CODE, "emphasis", "strikethrough", "escape", "link", "blockquote", "table", "note_mark"),
    ),
}
