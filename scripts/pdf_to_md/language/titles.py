"""What the words of a paragraph say about its part in the document."""

import re

from pdf_to_md.language.captions import belongs_to_a_figure
from pdf_to_md.language.leaders import is_contents_entry

# Widths are in Latin letters. A heading is seldom wider than a line.
LINE_WIDTH = 80

PAGE_NUMBER = re.compile(r"\s\d{1,4}$")
DATE = re.compile(
    r"""[(\[]?\s*(?:
        [’'‘]?\d{2,4}\s*[.년/-][\s\d.월일/-]*(?:\(.\))?[\s\d:.]*
      | 년\s*월(?:\s*일)?
      | (?:\d{1,2}\s)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?\s(?:\d{1,2},?\s)?\d{4}
    )[)\]]?$""",
    re.VERBOSE | re.IGNORECASE,
)
ADDRESS = re.compile(
    r"@(?<=\w@)\w|https?://|www\.|arXiv:|, [A-Z]{2} \d{5}|©|귀\s?[하중]$|\((?:인|서명|직인|서명 또는 인)\)$"
)
FILE_NUMBER = re.compile(r"(?:공고|고시|훈령|예규|령|법률|조례|규칙)\s*제?\s*[\d\s–-]+호$|^제\s?\d+호$")
MASTHEAD = re.compile(r"보\s*도\s*(?:참\s*고|설\s*명|해\s*명)?\s*자\s*료$")
RELATION = re.compile(r"[=≤≥≈∑∫∈]")
IN_BRACKETS = re.compile(r"\s\([^()]*\)")
FIELD = re.compile(r"[^:：]{1,20}\s?[:：]\s*\S")
ASIDE = re.compile(r"[(（<〈《＜].*[)）>〉》＞]\.?$")
BRACKETED = re.compile(r"[\[【].*[\]】]$")
OFFICE = re.compile(
    r"(?:장\s*관|[원청처사관교회수]\s*장|[시도]\s?지\s*사|군\s*수|교\s*육\s*감|총\s*[장리]|대\s*표\s*이\s*사|위\s*원\s*장|특별시장|광역시장)$"
)
BODY_NAME = re.compile(r"[부처청원관국과실팀단회사소터교장시군구도)]$")

ABSTRACT = r"abstract|초\s*록|요\s*약|zusammenfassung|résumé|resumen|摘\s*要"
ABSTRACT_TITLE = re.compile(rf"(?:{ABSTRACT})[.:]?$", re.IGNORECASE)
# These stand beside the numbered sections of a paper, with no number of their own.
SECTION_NAME = re.compile(
    rf"""(?:{ABSTRACT}|references?(?:\sand\snotes|\scited)?|bibliography|literature\scited|acknowledge?ments?
    |introduction|conclusions?|discussion|appendix(?:\s\w)?|appendices|(?:table\sof\s)?contents|preface|foreword
    |executive\ssummary|literatur(?:verzeichnis)?|참\s*고\s*문\s*헌|목\s*차|차\s*례|부\s*칙|부\s*록|머\s*리\s*말
    |감사의\s*글|参考文献|目\s*[录次])[.:]?$""",
    re.VERBOSE | re.IGNORECASE,
)
CONTENTS_TITLE = re.compile(
    r"\W*(?:(?:table\sof\s)?contents|inhalt\w*|목\s*차|차\s*례|순\s*서|目\s*[录次])\W*$", re.IGNORECASE
)
# What is attached to a Korean document starts its numbering again.
ATTACHMENT = re.compile(
    r"[\[<【(〈]?\s*(?:붙\s*임|별\s*첨|첨\s*부|참\s*고|별\s*표|별\s*지|서\s*식|부\s*록)\s*(?:제?\s?[\d-]{1,5}호?(?:서식)?)?(?![가-힣])"
)
ATTACHMENT_LABEL = re.compile(rf"{ATTACHMENT.pattern}\s*(?:서식)?\s*[\]>】)〉]?")
APPENDIX = re.compile(r"appendix\s\w\b", re.IGNORECASE)
CONTINUATION = re.compile(r"(?:AND|OF|FOR|IN|WITH|&)\s")


def is_title_case(words: str) -> bool:
    """Whether each of its several long words has a capital, as in "Earth and Moon, Drawn to Scale."."""
    long = [word for word in words.split() if len(word) > 4]
    return len(long) > 1 and all(not word[0].islower() and word[0] < "\u0530" for word in long)


def is_equation(words: str) -> bool:
    """A title may state a condition in brackets: "Ratings (T = 25 °C)"."""
    return bool(RELATION.search(words) and RELATION.search(IN_BRACKETS.sub("", words)))


def could_be_title(words: str) -> bool:
    """False for a caption, a contents entry, a date, a masthead, an address and an equation."""
    return sum(map(str.isalpha, words[:20])) > 1 and not (
        belongs_to_a_figure(words)
        or is_contents_entry(words)
        or DATE.match(words)
        or (words.endswith("호") and FILE_NUMBER.search(words[-24:]))
        or MASTHEAD.match(words)
        or ADDRESS.search(words)
        or is_equation(words)
    )
