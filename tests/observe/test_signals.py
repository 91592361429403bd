import pymupdf
import pytest

from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.observe.signals import PageSignals, doc_meta, language_of
from pdf_to_md.pdf.page.snapshot import take_snapshot
from tests.support.needs import corpus_file


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("항만 이용 현황 (GDP)", "mixed"),
        ("항만 이용 현황표 (GDP)", "ko"),
        ("Harbour 항만", "en"),
        ("Größe été", "en"),
        ("1,234 5.6%", "unknown"),
        ("港务局", "unknown"),
        ("", "unknown"),
    ],
)
def test_language(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    ("size", "name"),
    [((960, 540), "16:9"), ((720, 540), "4:3"), ((595, 842), "A4"), ((550, 500), "other"), ((200, 800), "other")],
)
def test_aspect_ratio(size, name):
    assert doc_meta([PageSignals(1, width=size[0], height=size[1])])["aspect_ratio"] == name


def test_scans_have_no_say_in_the_language():
    pages = [PageSignals(1, language="ko"), PageSignals(2, layout="slide"), PageSignals(3, layout="slide")]
    assert doc_meta(pages) == {"primary_language": "ko", "primary_layout": "slide", "aspect_ratio": "other"}
    assert doc_meta([])["primary_language"] == "unknown"


@pytest.mark.parametrize("pattern", ["scan_*", "ko_scan*", "broken_*", "ko_nohangul*", "notext_*", "ocrlayer_bad*"])
def test_unreadable_files_of_the_corpus(pattern):
    paths = sorted(corpus_file("wild").glob(pattern))
    assert paths
    assert [path.name for path in paths if observe_page(take_snapshot(pymupdf.open(path)[0])).has_sound_text] == []
