"""The gates for text that was read from a page's image."""

import re

from pdf_to_md.markdown.comments import BLOCKED, PENDING
from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import key_of
from pdf_to_md.verify.lint import check_length
from pdf_to_md.verify.markdown_units import Unit
from pdf_to_md.verify.pdf.raw_page import SourcePage

FIGURE = re.compile(r"\[Figure:.*(?:\]|$)")
REMARK = re.compile(rf"{FIGURE.pattern}|\[(?:illegible|blank page)\]", re.I)
REFUSAL = re.compile(
    r"\b(?:I|we)(?:['’]m| am| are)? ?(?:can ?not|can['’]t|won['’]t|unable to|not able to)\b.{0,40}"
    r"\b(?:transcri|reproduc|assist|help with|read th(?:is|e) (?:image|page)|process th|provide a)"
    r"|\bas an AI\b|^(?:sure|certainly|okay)?\W*here(?: is|['’]s) (?:the|a|my) (?:transcri|markdown)"
    r"|(?:이미지|페이지|문서|요청).{0,30}"
    r"(?:전사|변환|판독|읽을|옮길|도와드릴|도와 드릴|처리)(?:할|해 ?드릴)? ?수 없(?:습니다|어요)",
    re.I,
)
GIVEN_UP = re.compile(
    r"[\[(][^\[\]()]*(?:truncated|omitted for brevity|rest of (?:the )?(?:page|text|table|document)"
    r"|remaining (?:rows|text|lines|content)|(?:text|table|content|transcription) continues|나머지.{0,12}생략)"
    r"[^\[\]()]*[\])]",
    re.I,
)
LOOP = re.compile(rf"(.{{2,200}}?)\1{{{limits.LOOP_REPEATS},}}")


def check_transcript(pages: list[SourcePage], units: list[Unit], baseline: int, findings: Findings) -> None:
    """For neighbouring pages with no sound text, and the units that stand for them."""
    text = "\n".join(unit.text for unit in units)
    letters = key_of(REMARK.sub("", text).replace("\n", " "))
    described = sum(len(key_of(figure)) for figure in FIGURE.findall(text))
    inked = sum(page.ink.letters for page in pages if page.ink)
    most = sum(page.ink.most_letters for page in pages if page.ink)
    # Ink that shows no lines of print is a picture, or print that the measure cannot see.
    reference = inked or min(baseline * len(pages), most)
    if inked < (baseline if described else limits.LINT_LETTERS if REMARK.search(text) else 0) * len(pages):
        reference = 0  # a picture's grain, or a scan's specks, can look like some print
    stops_short = bool(units) and not described and units[-1].kind == "prose" and units[-1].text[-1:].isalnum()
    for page in pages:
        if refusal := BLOCKED.search(text) or PENDING.search(text) or _refusal(units):
            findings.count(page.number, "transcript_refused", 1, refusal.string[refusal.start() :])
            continue
        if given_up := GIVEN_UP.search(text):
            findings.count(page.number, "transcript_cut_off", 1, given_up[0])
        elif stops_short and limits.REFERENCE_LENGTH_RATIO * reference <= len(letters) < limits.CUT_OFF * reference:
            findings.count(page.number, "transcript_cut_off", 1, units[-1].text[-limits.LINT_LETTERS :])
        check_loop(page.number, letters, findings)
        if len(letters) > most + limits.SPARE_LETTERS * len(pages):
            findings.count(page.number, "text_invented", len(letters) - most, text)
        check_length(page.number, len(letters) + described, reference, text, findings)


def _refusal(units: list[Unit]) -> re.Match[str] | None:
    """A refusal opens or closes the answer. The same words further in are the document's own."""
    return next(filter(None, (REFUSAL.search(unit.text) for unit in units[:1] + units[-1:])), None)


def check_loop(page: int, letters: str, findings: Findings) -> None:
    """A phrase said over and over. Figures and short marks do repeat in tables and forms, but not without end."""
    for loop in LOOP.finditer(letters):
        if len(loop[1]) >= limits.PHRASE and not loop[1].isdigit() or len(loop[0]) > limits.LOOP_LETTERS:
            findings.measure(page, "transcript_loop", len(loop[0]) // len(loop[1]), loop[1])


def check_not_copied(page: SourcePage, units: list[Unit], findings: Findings) -> None:
    """Text that follows an unsound layer word for word came from that layer, not from the page's image."""
    letters = key_of(" ".join(unit.text for unit in units))
    layer = [(key, piece) for piece in page.pieces if (key := key_of(piece.text))]
    copied = [(key, piece) for key, piece in layer if key in letters]
    count = sum(len(key) for key, _ in copied)
    if count and count >= limits.COPIED * len(letters):
        quote = " ".join(piece.text for _, piece in copied)
        findings.count(page.number, "unsound_text", count, quote, [piece.box for _, piece in copied])
