"""Every cutoff of VERIFY, each with its reason."""

# Lint signals

LONG_TOKEN_RATIO = 0.10  # prose has a stray long word, but not a tenth of its letters in them
VALID_CHAR_RATIO = 0.80  # with one character in five unreadable, no sentence is whole
LINE_LENGTH_P99 = 200  # about three printed lines run into one
REFERENCE_LENGTH_RATIO = 0.30  # no way of writing a page down needs under a third of its letters
LONG_ALPHABETIC_WORD = 30  # longer than the German compounds of everyday prose
LONG_HANGUL_WORD = 20  # longer than the name of an agency or a law with its particles
LINT_LETTERS = 40  # a ratio over less than one printed line says nothing
SWALLOWED_BREAKS = 3  # a figure or a formula can shorten a line or two of a true paragraph
SHORT_LINE = 0.6  # a line that wraps fills more of its column than this

# Gates against the source. They count letters or values, and one is too many.

LOST_LETTERS = 0
ADDED_LETTERS = 0
CHANGED_NUMBERS = 0
MISPLACED = 0
BROKEN_MARKUP = 0
SPACES_WRONG = 0.5  # typesetting blurs a gap here and there, but not half of a paragraph's
FEWEST_SPACES = 2  # one gap can be read either way

# Alignment

WORD = 3  # letters that are more than a scrap
PHRASE = 6  # letters that rarely meet by chance on one page
SENTENCE = 20  # letters that rarely meet by chance in one document
JOINED_PAGES = 6  # the most that a merged cell is followed over, or that a note waits for its paragraph to end
NEARBY = 4000  # letters, about a dense page: how far a short text is sought where pages are not marked

# Reading a PDF page, in multiples of the font size

WORD_GAP = 0.13  # just under the narrowest space of justified type; kerning stays below it
TRACKING = 0.2  # between most letters of a line: too narrow for spaces between one-letter words
SCRIPT_GAP = 0.3  # word processors set a quarter of the size between Hangul and Latin, where nobody typed a space
COLUMN_GAP = 0.9  # wider than a space, so what follows may belong to another cell or column
SCRIPT_SHIFT = 0.15  # a raised or lowered glyph leaves the baseline by more than this
SAME_LINE = 0.6  # a glyph that leaves the baseline by more is on another line

# Text that may be absent

MARGIN = 0.12  # of the page: an inch and a bit, where a header stands without further proof
WIDE_MARGIN = 0.2  # of the page: text that repeats on other pages may stand this far in
MARGIN_LINES = 3  # the most that a header or a footer runs to
HEADER_GAP = 0.5  # of its font size: the least white that sets a header off from the body
UNPROVEN_GAP = 1.0  # likewise, where no other page confirms it: a blank line
DISPLAY_SIZE = 1.15  # times the body's size: type this large is a title
TEXT_SIZE = 12.0  # points: a header may be this large even over a page of small print
WATERMARK_SIZE = 2.0  # times the body's size: a stamp is made to be seen across the page
PALE = 0xA0  # each channel of a colour that is meant to stay behind the text
SAME_PLACE = 4.0  # points by which repeated text may drift between pages
NEIGHBOUR_PAGES = 4  # left and right pages differ, and a chapter's first page has no header
HEADER_ROWS = 3  # the most that a table repeats at the top of a page
HEADER_LINES = 12  # printed lines of those rows, whose narrow cells wrap
LONG_RUN = 3  # pages that a large header must top, as well as most of the document, not to be a title
PROSE_WORDS = 8  # a line of this many words is a sentence, not a label
KOREAN_PROSE_WORDS = 5  # likewise; a Korean word carries its particles
PROSE_LINES = 3  # a figure's title or note can take two such lines; more are a paragraph
GENERATED_LETTERS = 12  # the longest automatic head, such as "Chapter 12" or "lxxxviii"
SERIES_REACH = 30  # automatic numbers that may stand between two of one list, in lists nested within it

# Order and cells

SAME_SIZE = 0.5  # points by which type of one size may differ
TOUCH = 1.5  # points by which the boxes of neighbours may overlap
COLUMN_LETTERS = 60  # more than a label: text that is read down, not across
SMALL_PRINT = 7.0  # points: no body text is set this small
NARROWEST_COLUMN = 8  # times the font size: a few words
ORDER_REACH = 60  # blocks that each one is compared with; a page of prose has fewer

# Transcripts

INK_PIXELS = 1000  # on the page's longer side: small print stays five pixels high
INK_CONTRAST = 48  # grey levels from the paper; paper grain and show-through stay below it
INK_STRIPS = 12  # narrow enough that a scan's skew does not run its lines together
LINE_PIXELS = (4, 40)  # the height of a printed line, from a footnote to a title
STROKES_PER_LETTER = 2  # even the smallest letter crosses this many rows of pixels
SPARE_LETTERS = 100  # faint print that a reader makes out and the ink measure misses
CUT_OFF = 0.5  # of the inked letters: the measure errs by a third at most, so a whole transcript has more
COPIED = 0.9  # of its letters: a true transcript mends the layer or adds to it, and by more than a tenth
LOOP_LETTERS = 400  # more of one figure or mark in a row than a page of a form has
LOOP_REPEATS = 8  # a refrain or a form's blank lines repeat less often in a row
