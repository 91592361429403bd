"""The faults that converters make, each as an edit of good Markdown at a random place.

This file shares no code with the verifier, so that a place which the verifier cannot read is planted like any other.
"""

import re
from dataclasses import dataclass

PAGE = re.compile(r"<!-- page (\d+) -->")
MARKUP = re.compile(
    r"<!--.*?-->|!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|</?[a-z]+(?: [^<>]*)?>|&#?\w+;|\[\^\w+\]:?|\\[A-Za-z]+"
)
LINE_START = re.compile(r"\s*(?:#+ |- |\[\^\w+\]: )?")
RULER = re.compile(r"[|: -]+")
HTML_CELL = re.compile(r"(<t[dh](?: [^>]*)?>)((?:(?!</?t[dh]\b).)*)(</t[dh]>)")
PIPE_CELL = re.compile(r"(\|)((?:\\.|[^|\\])*)(?=\|)()")
PICTURE = re.compile(r"(?<!\\)!\[[^\]]*\]\(|<img src=\"")
SENTENCES = (
    "The committee approved the revised budget.",
    "This result has been confirmed elsewhere.",
    "위원회는 수정된 예산안을 승인하였다.",
    "자세한 내용은 담당 부서에 문의한다.",
)


def masked(line):
    """The line with its markup blanked out, at the same length."""
    return MARKUP.sub(lambda markup: "\0" * len(markup[0]), line)


def letters(line):
    return re.sub(r"[\W_]", "", masked(line))


def only_comments(text):
    return "".join(re.findall(r"<!-- page \d+ -->", text))


@dataclass
class Sheet:
    """A document's lines, and those in which a fault may be planted."""

    lines: list[str]
    pages: list[int]  # the page on which each line starts
    open_lines: list[int]

    @classmethod
    def of(cls, body, failed_pages, running_text):
        lines, pages, open_lines, page = body.split("\n"), [], [], 1
        for i, line in enumerate(lines):
            pages.append(page)
            touched = [page, *map(int, PAGE.findall(line))]
            page = touched[-1]
            is_running = letters(line) and any(letters(line) in text for text in running_text.get(page, ()))
            if line.strip() and not is_running and not set(touched) & set(failed_pages):
                open_lines.append(i)
        return cls(lines, pages, open_lines)

    def __post_init__(self):
        worded = [i for i in self.open_lines if letters(self.lines[i])]
        self.paragraphs = [i for i in worded if not re.match(r"\s*(?:\||</?t[ard]|```)", self.lines[i])]
        self.rows = [i for i in worded if re.match(r"\|.*\|$|<tr>(?!.*<table).*</tr>$", self.lines[i])]
        self.worded = worded
        # Where a note's definition stands makes no difference to a reader.
        self.movable = [i for i in self.paragraphs if not re.search(r"^\[\^|<!-- page", self.lines[i])]

    def edited(self, changes):
        """The new Markdown, and the first and last page that the changes touch."""
        body = "\n".join(new for i, line in enumerate(self.lines) if (new := changes.get(i, line)) is not None)
        return body, self.pages[min(changes)], self.pages[min(max(changes) + 1, len(self.pages) - 1)]

    def substitute(self, rng, pattern, replace):
        """Changes one match of `pattern` in the text, each being as likely as any other."""
        places = [(i, match) for i in self.worded for match in re.finditer(pattern, self.text_of(i))]
        if not places:
            return None
        i, match = rng.choice(places)
        return {i: self.lines[i][: match.start()] + replace(match[0]) + self.lines[i][match.end() :]}

    def text_of(self, i):
        start = LINE_START.match(self.lines[i]).end()
        return "\0" * start + masked(self.lines[i][start:])

    def spaced(self, rng, spaces):
        """A paragraph with at least this many spaces between words, and where they are."""
        for i in rng.sample(self.paragraphs, len(self.paragraphs)):
            found = [match.start() for match in re.finditer(r"(?<=\w\w) (?=\w)", self.text_of(i))]
            if len(found) >= spaces and not self.lines[i].startswith("$$"):
                return i, found
        return None, None

    def stands_alone(self, i):
        """A table's only row cannot be ragged."""
        return self.lines[i - 1].endswith("<table>") and self.lines[i + 1].startswith("</table>")

    def cells(self, i):
        return list((PIPE_CELL if self.lines[i][0] == "|" else HTML_CELL).finditer(self.lines[i]))


def paragraph_lost(sheet, rng):
    i = rng.choice(sheet.paragraphs or [None])
    return i is not None and {i: only_comments(sheet.lines[i])}


def half_paragraph_lost(sheet, rng):
    i, spaces = sheet.spaced(rng, 3)
    if i is None:
        return None
    line, middle = sheet.lines[i], spaces[len(spaces) // 2]
    return {i: rng.choice([line[:middle] + only_comments(line[middle:]), only_comments(line[:middle]) + line[middle:]])}


def row_lost(sheet, rng):
    i = rng.choice([i for i in sheet.rows if not RULER.fullmatch(sheet.lines[i + 1])] or [None])
    return i is not None and {i: only_comments(sheet.lines[i]) or None}


def page_lost(sheet, rng):
    """With or without its comment."""
    if not sheet.worded:
        return None
    page = rng.choice(sorted({sheet.pages[i] for i in sheet.worded}))
    changes = {i: only_comments(line) or None for i, line in enumerate(sheet.lines) if sheet.pages[i] == page}
    if rng.random() < 0.5 and f"<!-- page {page} -->" in sheet.lines:
        changes[sheet.lines.index(f"<!-- page {page} -->")] = None
    return changes


def digit_changed(sheet, rng):
    return sheet.substitute(rng, "[0-9]", lambda digit: rng.choice("0123456789".replace(digit, "")))


def sign_changed(sheet, rng):
    """A sign is dropped or turned round, or a number gets one."""
    signed = rng.random() < 0.7 and sheet.substitute(
        rng, r"(?<![\w)])[-−+△▲](?=[0-9])", lambda sign: rng.choice(["", "-" if sign in "+△▲" else "+"])
    )
    return signed or sheet.substitute(rng, r"(?<=[ (])[0-9]", lambda digit: "-" + digit)


def point_changed(sheet, rng):
    """A decimal point is dropped, moved or made a comma."""

    def change(number):
        whole, _, fraction = number.partition(".")
        return rng.choice([whole + fraction, f"{whole},{fraction}", f"{whole}{fraction[0]}.{fraction[1:]}".rstrip(".")])

    return sheet.substitute(rng, r"[0-9]+\.[0-9]+", change)


def text_doubled(sheet, rng):
    """A whole paragraph or table row, or a few words in place."""
    if rng.random() < 0.5:
        i = rng.choice(sheet.paragraphs + [i for i in sheet.rows if not RULER.fullmatch(sheet.lines[i + 1])] or [None])
        return i is not None and {i: sheet.lines[i] + "\n" * (1 + (i not in sheet.rows)) + PAGE.sub("", sheet.lines[i])}
    return sheet.substitute(rng, r"(?<= )\w+ \w+ \w+(?= )", lambda words: f"{words} {words}")


def sentence_invented(sheet, rng):
    i, sentence = rng.choice(sheet.paragraphs or [None]), rng.choice(SENTENCES)
    return i is not None and {i: sheet.lines[i] + rng.choice([" ", "\n\n"]) + sentence}


def spaces_lost(sheet, rng):
    i, _ = sheet.spaced(rng, 3)
    if i is None:
        return None
    return {i: "".join(char for char, seen in zip(sheet.lines[i], sheet.text_of(i), strict=True) if seen != " ")}


def paragraphs_swapped(sheet, rng):
    """Two that follow each other on one page."""
    plain = sheet.movable
    pairs = [
        (a, b)
        for a, b in zip(plain, plain[1:], strict=False)
        if not "".join(sheet.lines[a + 1 : b]) and letters(sheet.lines[a]) != letters(sheet.lines[b])
    ]
    if not pairs:
        return None
    a, b = rng.choice(pairs)
    return {a: sheet.lines[b], b: sheet.lines[a]}


def columns_swapped(sheet, rng):
    """The second half of a page's paragraphs comes before the first."""
    if not sheet.paragraphs:
        return None
    page = sheet.pages[rng.choice(sheet.paragraphs)]
    own = [i for i in sheet.movable if sheet.pages[i] == page]
    turned = own[len(own) // 2 :] + own[: len(own) // 2]
    return len(own) >= 4 and {i: sheet.lines[j] for i, j in zip(own, turned, strict=True)}


def value_moved(sheet, rng):
    """A value changes places with what is beside or below it, be that another value or nothing."""
    for i in rng.sample(sheet.rows, len(sheet.rows)):
        cells = sheet.cells(i)
        column = rng.randrange(len(cells)) if cells else 0
        j, other = rng.choice([(i, column + 1), (i, column - 1), (i + 1, column), (i - 1, column)])
        if not cells or j not in sheet.rows or not 0 <= other < len(sheet.cells(j)):
            continue
        one, two = cells[column], sheet.cells(j)[other]
        if (
            not letters(one[2])
            or masked(one[2]).strip("\0* ") == masked(two[2]).strip("\0* ")
            or "<!--" in one[2] + two[2]
        ):
            continue
        changes = {i: sheet.lines[i], j: sheet.lines[j]}
        for line, cell, text in sorted([(i, one, two[2]), (j, two, one[2])], key=lambda edit: -edit[1].start()):
            changes[line] = changes[line][: cell.start(2)] + text + changes[line][cell.end(2) :]
        return changes
    return None


def table_ragged(sheet, rng):
    """A row gains an empty cell, or two of its cells run together."""
    i = rng.choice([i for i in sheet.rows if len(sheet.cells(i)) > 1 and not sheet.stands_alone(i)] or [None])
    if i is None:
        return None
    line, cells = sheet.lines[i], sheet.cells(i)
    k = rng.randrange(1, len(cells))
    if rng.random() < 0.5:
        return {i: line[: cells[k].start()] + ("|  " if line[0] == "|" else "<td></td>") + line[cells[k].start() :]}
    return {i: line[: cells[k - 1].end(2)] + " " + line[cells[k].start(2) :]}


def picture_dead(sheet, rng):
    places = [(i, match.end()) for i in sheet.open_lines for match in PICTURE.finditer(sheet.lines[i])]
    if not places:
        return None
    i, at = rng.choice(places)
    return {i: sheet.lines[i][:at] + "gone/" + sheet.lines[i][at:]}


FAULTS = (
    paragraph_lost,
    half_paragraph_lost,
    row_lost,
    page_lost,
    digit_changed,
    sign_changed,
    point_changed,
    text_doubled,
    sentence_invented,
    spaces_lost,
    paragraphs_swapped,
    columns_swapped,
    value_moved,
    table_ragged,
    picture_dead,
)
