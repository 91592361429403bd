"""The one definition of where a sentence ends, and of a phrase that goes on, from the words alone."""

import re

from pdf_to_md.language.korean_spacing import space_odds
from pdf_to_md.language.scripts import HANGUL

SURELY_ONE_WORD = -2.5  # log odds of a space

CLOSERS = "\"'”’)]」』*"
STOPS = ".!?:。！？："
# Korean statements end in 다, 요 or 까, and the clipped style of reports in 함, 됨, 음 or 임. Many have no stop.
KOREAN_ENDING = re.compile(
    r"(?:[니한된있없었았였했이하는같]다|[세해어]요|[니습]까\??|시오|것|[^포]함|됨|[있없았었였했같않많높]음|[\s것정중적]임)$"
)
# It opens with a sign and looks back from it, since `re` skips fast to a sign.
INNER_STOP = re.compile(r"[.!?](?:(?<=[a-z]{3}.)\s+[A-Z]|(?<=[가-힣]다\.)\s|(?<=시오\.)|(?<=[은는]\?))")
ABBREVIATION = re.compile(r"(?:\b(?:[A-Z]|al|e\.g|i\.e|cf|vs|Figs?|Eqs?|Refs?|Secs?|No|pp?|[Vv]ol|Dr|Mrs?|Prof))\.$")
# A phrase that stops at a particle, a conjunction or a preposition goes on in the next line.
UNFINISHED = re.compile(
    r"""(?:[,(、，·ㆍ]|\w[-‐]
    |\b(?:the|an?|of|and|or|to|in|for|with|by|from|on|at|as|that|is|are|및|또는|따라|따른|통해|그|각|모든)
    |[위대관]한|[위대관]해|에서|[가-힣](?:[을를은는의와과에]|[가-힣]로|부터|하여|[하되]고|[하되으이][며면]|[려라다]면))$""",
    re.VERBOSE,
)
NOUN_LIKE_A_PARTICLE = re.compile(
    r"(?:[성결효경부통초학]과|[협정논합동심건문주강결질토편유]의|\b[회의]의|마을|[도경진근]로)$"
)
DATE_START = re.compile(r"(?:\b(?:19|20)\d\d|[’']\d\d|[가-힣,.] 1?\d|\d\.1?\d)\.$")
DATE_END = re.compile(r"[0-3]?\d\.")
NUMBER_START = re.compile(r"(?<![\d,.])\d{1,3}(?:,\d{3})*(?:,\d{0,2}$|$)")
NUMBER_END = re.compile(r"\d*(?:,\d{3})*(?!\d)")
GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+")
LOWER_CASE_PROSE = re.compile(r"[a-z][^:]{25}")
SUBJECT_OR_OBJECT = re.compile(r"[가-힣][은는을를](?: |$)")
CITATION = re.compile(r"\[\d{1,3}\] ")
KOREAN_WORD_WEIGHT = 1.5  # English words to one of Korean


def is_sentence_end(text: str, after: str = "") -> bool:
    """Whether a stop ends the text, which is no abbreviation's and no date's."""
    if not text.rstrip(CLOSERS).endswith(tuple(STOPS)) or ABBREVIATION.search(text[-7:]):
        return False
    return not after or not (cuts_a_date(text, after) or (text[-1] == ":" and LOWER_CASE_PROSE.match(after)))


def has_korean_ending(text: str) -> bool:
    return bool(KOREAN_ENDING.search(text.rstrip(CLOSERS)[-3:]))


def is_sentence(words: str) -> bool:
    """As opposed to a title, which may also end in a colon, a question or an exclamation."""
    return words.rstrip(CLOSERS).endswith(tuple(".。;,")) or has_korean_ending(words) or bool(INNER_STOP.search(words))


def is_unfinished(text: str) -> bool:
    return bool(UNFINISHED.search(text[-8:])) and not NOUN_LIKE_A_PARTICLE.search(text[-3:])


def cuts_a_date(before: str, after: str) -> bool:
    """As in "2024. 3. 5.", whose parts look like the end of a sentence and the number of an item."""
    return after[0].isdigit() and bool(DATE_START.search(before[-10:]) and DATE_END.match(after))


def cuts_a_number(before: str, after: str) -> bool:
    """As in "12,0" and "00": one piece is no number by itself, and together they make a group of thousands."""
    head, tail = NUMBER_START.search(before[-12:]), NUMBER_END.match(after)
    if not head or not tail or not tail[0] or not GROUPED.fullmatch(head[0] + tail[0]):
        return False
    if head[0].endswith(","):
        return tail[0][0] == "0" or head[0].count(",") > 1  # else it may be a list
    return "," in head[0] or tail[0][0] == ","


def reads_on(before: str, after: str) -> bool:
    """Whether the words alone show that a sentence goes on from one text into the other."""
    if after[0].islower() or is_unfinished(before) or before.rfind("(", -40) > before.rfind(")"):
        return True
    if after[0].isdigit() or after[0] == ",":
        return cuts_a_date(before, after) or cuts_a_number(before, after)
    return bool(HANGUL.match(after)) and " " in before + after and space_odds(before, after) < SURELY_ONE_WORD


def word_count(text: str) -> float:
    """As English would count them. A Korean word carries its particles and endings."""
    words = [word for word in text.split() if len(word) > 1 and word[:2].isalpha()]
    return sum(KOREAN_WORD_WEIGHT if "가" <= word[0] <= "힣" else 1 for word in words)
