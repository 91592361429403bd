"""Pages for the tests to observe, built in layers: each layer is a one-page PDF with a font of its own."""

import random
from functools import cache

import pymupdf

from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.pdf.page.snapshot import take_snapshot
from tests.observe.damage import spoil

A4 = (595, 842)
SLIDE = (960, 540)
BODY = (70, 130, 525, 780)
HEAD = (70, 60, 525, 120)

PROSE = {
    "English": "The harbour office reported that 1,274 vessels called during 2025, which was 9.6% more than a year "
    "before. Most of the growth came from coastal ferries, while the number of bulk carriers fell to 380. The board "
    "expects the new quay to open in spring, and has asked the council to widen the road that leads to it. ",
    "German": "Das Hafenamt meldet, dass im Jahr 2025 genau 1.274 Schiffe angelegt haben, also 9,6 % mehr als zuvor. "
    "Der größte Zuwachs kam von den Küstenfähren, während die Zahl der Frachter auf 380 zurückging. Der Vorstand "
    "rechnet damit, dass der neue Kai im Frühjahr öffnet, und bittet die Stadt um eine breitere Zufahrt. ",
    "French": "La capitainerie indique que 1 274 navires ont fait escale en 2025, soit 9,6 % de plus que l'année "
    "précédente. La hausse vient surtout des bacs côtiers, tandis que le nombre de vraquiers est tombé à 380. Le "
    "conseil prévoit d'ouvrir le nouveau quai au printemps et demande que la route soit élargie. ",
    "Polish": "Kapitanat portu podał, że w 2025 roku zawinęły 1274 statki, czyli o 9,6% więcej niż rok wcześniej. "
    "Wzrost przyniosły przede wszystkim promy przybrzeżne, a liczba masowców spadła do 380. Zarząd spodziewa się "
    "otwarcia nowego nabrzeża wiosną i prosi miasto o poszerzenie drogi dojazdowej. ",
    "Korean": "항만 사무소는 2025년에 입항한 선박이 1,274척으로 전년보다 9.6% 늘었다고 밝혔다. 증가분의 대부분은 "
    "연안 여객선에서 나왔으며 화물선은 380척으로 줄었다. 위원회는 새 부두를 내년 봄에 개장할 계획이고, 부두로 이어지는 "
    "도로를 넓혀 달라고 시의회에 요청하였다. 주민 의견을 듣는 공청회는 다음 달에 열릴 예정이다. ",
}


@cache
def typed(text, box=BODY, size=11, font="", page_size=A4, damage="", render_mode=0):
    """The bytes of a page that holds this text, with its font's mapping spoilt if `damage` names a way."""
    if damage:
        pdf = pymupdf.open(stream=typed(text, box, size, font, page_size))
        for entry in pdf[0].get_fonts():
            spoil(pdf, entry[0], damage, text)
        return pdf.tobytes()
    pdf = pymupdf.open()
    page = pdf.new_page(width=page_size[0], height=page_size[1])
    writer = pymupdf.TextWriter(page.rect)
    face = pymupdf.Font(font or ("cjk" if any(char >= "\u2e80" for char in text) else "tiro"))
    assert not writer.fill_textbox(box, text, font=face, fontsize=size, lineheight=1.6), "the text does not fit"
    writer.write_text(page, render_mode=render_mode)
    pdf.subset_fonts()
    return pdf.tobytes(garbage=1)


def drawn(draw, page_size=A4):
    pdf = pymupdf.open()
    draw(pdf.new_page(width=page_size[0], height=page_size[1]))
    return pdf.tobytes()


def picture(pixmap, box=None, page_size=A4):
    return drawn(lambda page: page.insert_image(box or page.rect, pixmap=pixmap, keep_proportion=False), page_size)


def scanned(layer, turn=0.0):
    page = pymupdf.open(stream=layer)[0]
    pixmap = page.get_pixmap(matrix=pymupdf.Matrix(2, 2).prerotate(turn), colorspace=pymupdf.csGRAY)
    return picture(pixmap, page_size=(page.rect.width, page.rect.height))


def outlined(layer):
    svg = pymupdf.open(stream=layer)[0].get_svg_image(text_as_path=True)
    return pymupdf.open(stream=svg.encode(), filetype="svg").convert_to_pdf()


def photo(grain):
    """Blotches of any grey, `grain` to a side, smoothed as foliage or clouds are."""
    coarse = pymupdf.Pixmap(pymupdf.csGRAY, grain, grain, random.Random(grain).randbytes(grain * grain), False)
    return pymupdf.Pixmap(coarse, 900, 900, None)


def stacked(*layers):
    sources = [pymupdf.open(stream=layer) for layer in layers]
    pdf = pymupdf.open()
    page = pdf.new_page(width=sources[0][0].rect.width, height=sources[0][0].rect.height)
    for source in sources:
        page.show_pdf_page(page.rect, source)
    return pdf.tobytes()


def observed(*layers):
    data = layers[0] if len(layers) == 1 else stacked(*layers)
    return observe_page(take_snapshot(pymupdf.open(stream=data)[0]))
