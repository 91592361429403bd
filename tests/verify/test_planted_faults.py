"""The quick form of the fault-planting benchmark, on generated documents and through the real readers."""

import random
from collections import Counter

import pymupdf

from tests.benchmarks.faults import FAULTS
from tests.benchmarks.plant_faults import convert, plant
from tests.hwp import parts
from tests.hwp.files import hwp5, hwpx
from tests.verify.pages import flow, grid, new_pdf, put

ENGLISH = "the port council cargo vessels rose fell during after spring season while northern berth traffic and grain"
KOREAN = "항만 물동량은 지난해보다 크게 늘었고 여객 수송은 조금 줄었으며 북항 부두의 공사는 봄에 끝나고 예산 집행도"
EACH = 12


def sentence(rng, words):
    chosen = rng.choices(words.split(), k=rng.randint(14, 30))
    chosen.insert(5, f"{rng.uniform(-90, 90):.1f}")
    return " ".join(chosen).capitalize() + "."


def figures(rng, words):
    names = rng.sample(words.split(), 7)
    return [names[:3], *([name, str(rng.randint(0, 3)), f"{rng.uniform(-50, 900):.1f}"] for name in names[3:])]


def picture():
    return pymupdf.Pixmap(pymupdf.csGRAY, 64, 64, random.Random(0).randbytes(64 * 64), False).tobytes()


def pdf_file(rng):
    pdf = new_pdf(6)
    for page in pdf:
        put(page, 72, 40, "Yearly report of the harbour", size=9)
        put(page, 290, 810, str(page.number + 1), size=9)
        if page.number % 2:
            for left in (72, 310):
                flow(page, [sentence(rng, ENGLISH) for _ in range(3)], left=left, right=left + 210)
        else:
            grid(page, figures(rng, ENGLISH), flow(page, [sentence(rng, ENGLISH) for _ in range(4)]))
    pdf[0].insert_image((72, 600, 200, 728), stream=picture())
    return pdf.tobytes()


def hwp_file(rng, build):
    body = [parts.p(parts.picture(1))]
    for page in range(4):
        body += [parts.p(sentence(rng, KOREAN), new_page=page > 0 and not line) for line in range(4)]
        body.append(parts.p(parts.table(figures(rng, KOREAN))))
    return build(body, attachments=[picture()])


def test_every_planted_fault_is_caught():
    rng = random.Random(1)
    files = {"a.pdf": pdf_file(rng), "b.hwp": hwp_file(rng, hwp5), "c.hwpx": hwp_file(rng, hwpx)}
    documents = [convert(name, data) for name, data in files.items()]
    assert [document.verify(document.body).findings for document in documents] == [[], [], []]
    trials = list(plant(documents, EACH, seed=1))
    assert Counter(trial.fault for trial in trials) == {fault.__name__: 2 * EACH for fault in FAULTS}
    assert [(trial.fault, trial.where) for trial in trials if not trial.on_its_page] == []
