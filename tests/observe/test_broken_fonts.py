"""A page that looks right and extracts wrong is unsound; one that is merely unusual is not."""

import pymupdf
import pytest

from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.observe.signals import SOUND_HEALTH
from pdf_to_md.pdf.page.snapshot import take_snapshot
from tests.observe.damage import DAMAGES
from tests.observe.sheets import HEAD, PROSE, observed, typed

KOREAN_ONLY = ["next standard syllable"]
FIGURES = "\n".join(f"{2001 + row}    {1037 * row + 409:,}    {row * 7.31:.2f}    {98 - 3 * row}" for row in range(20))


def assert_broken(signals):
    assert signals.cid_health < SOUND_HEALTH
    assert signals.problem
    assert not signals.is_scan


@pytest.mark.parametrize("language", PROSE)
def test_sound_prose(language):
    signals = observed(typed(PROSE[language] * 3))
    assert (signals.cid_health, signals.problem, signals.is_scan) == (1, "", False)
    assert signals.language == ("ko" if language == "Korean" else "en")


@pytest.mark.parametrize("language", ["English", "Korean"])
@pytest.mark.parametrize("damage", DAMAGES)
def test_each_damage(language, damage):
    signals = observed(typed(PROSE[language] * 3, damage=damage))
    if damage in KOREAN_ONLY and language != "Korean":
        assert signals.has_sound_text
    else:
        assert_broken(signals)


@pytest.mark.parametrize("language", ["German", "French", "Polish"])
@pytest.mark.parametrize("damage", ["dropped", "shifted up", "shifted down", "shuffled"])
def test_other_latin_languages(language, damage):
    assert_broken(observed(typed(PROSE[language] * 3, damage=damage)))


@pytest.mark.parametrize("damage", ["dropped", "shifted up", "shifted down", "Latin-1", "private use"])
@pytest.mark.parametrize(
    ("language", "heading"),
    [("English", "Harbour Traffic"), ("Korean", "항만 이용 현황과 전망"), ("Korean", "추 진 배 경 및 목 적")],
)
def test_only_the_heading_font(language, heading, damage):
    body = typed(PROSE[language] * 6)
    assert observed(body, typed(heading, HEAD, 20)).has_sound_text
    assert_broken(observed(body, typed(heading, HEAD, 20, damage=damage)))


@pytest.mark.parametrize("language", ["English", "Korean"])
def test_one_paragraph_in_a_broken_font_of_the_same_name(language):
    sound = typed(PROSE[language] * 6, (70, 70, 525, 600))
    assert_broken(observed(sound, typed(PROSE[language], (70, 620, 525, 780), damage="shifted up")))


@pytest.mark.parametrize("damage", ["dropped", "shifted up", "shifted down", "digits as punctuation"])
def test_only_the_font_of_the_figures(damage):
    caption = typed(PROSE["English"], (70, 30, 525, 125))
    assert_broken(observed(caption, typed(FIGURES, font="helv", damage=damage)))


@pytest.mark.parametrize("language", ["English", "Korean"])
def test_wrong_letters_that_are_also_drawn_wrong(language):
    shifted = "".join(chr(ord(char) + 1) if char.isalpha() else char for char in PROSE[language])
    assert_broken(observed(typed(shifted * 2)))


@pytest.mark.parametrize("rotation", [90, 180])
def test_a_turned_page(rotation):
    pdf = pymupdf.open(stream=typed(PROSE["Korean"], damage="shuffled"))
    pdf[0].set_rotation(rotation)
    assert_broken(observe_page(take_snapshot(pdf[0])))


UNUSUAL = {
    "figures": (FIGURES, "helv"),
    "code": (
        "if (!(x->q & 0xff)) { *p++ = ~k[j]; } // ::fcntl(fd, F_SETFL)\nsed -n 's/^#\\(.*\\)$/\\1/p' $@\n" * 8,
        "cour",
    ),
    "genes": ("ATGGCGTTCGGTCCGTTGCC gctcgtgccttgcggtcgtc MKVLWGHPQFCYDRSTNWQH\n" * 8, "cour"),
    "hashes": ("9f86d081884c7d659a2feaa0c55ad015 QmxvY2tzIG9mIHRleHQgd2l0aG91dA==\n" * 8, "cour"),
    "abbreviations": ("HTTP SMTP XML PCB GDP KPMG BMW NCBI LVMH DHCP JPG PDF CCTV MHz kWh\n" * 4, "helv"),
    "maths": ("f(x)=αx²+βx+γ, ∂f/∂x=2αx+β, Σxyz≤ΔλΩ, dy/dx=kxy\n" * 4, "tiit"),
    "dingbats": ("✓✗✦✧❖ ➔➜➤ ❶❷❸❹\n" * 4, "zadb"),
    "Russian": ("Управление порта сообщило, что за год в гавань зашло больше судов, чем прежде. " * 4, "tiro"),
    "Greek": ("Το λιμεναρχείο ανακοίνωσε ότι φέτος ήρθαν περισσότερα πλοία από πέρυσι. " * 4, "tiro"),
    "Chinese": ("港务局报告说，去年进港的船舶比前年多。\n新码头预计在春天开放。\n" * 4, "cjk"),
    "Japanese": ("港の事務所によると、昨年は入港した船が増えた。\n新しい岸壁は春に開く予定だ。\n" * 4, "cjk"),
    "Hanja": ("大韓民國은 民主共和國이다. 主權은 國民에게 있고, 모든 權力은 國民으로부터 나온다. " * 3, "cjk"),
    "names": ("곽뫼솔 뷔르츠부르크 쇤베르크 흐뭇샘 똠얌꿍 퓌레 뢴트겐 츠빙글리 슘페터 괌섬", "cjk"),
    "blanks of a form": ("성명 ○○○○○○ 주소 □□□□□□□□ 전화 ***-****-**** 날짜 ________ XXXXXXXX", "cjk"),
}


@pytest.mark.parametrize("kind", UNUSUAL)
def test_unusual_text_is_sound(kind):
    text, font = UNUSUAL[kind]
    signals = observed(typed(text, font=font))
    assert (signals.has_sound_text, signals.problem) == (True, "")


@pytest.mark.parametrize(
    ("heading", "damage"),
    [
        ("개요", "dropped"),
        ("제1장 총칙", "shifted up"),
        ("서론", "shifted up"),
        ("개요", "shifted by 3"),
        ("Total due 450", "shifted up"),
    ],
)
def test_a_very_short_heading(heading, damage):
    body = typed(PROSE["Korean"])
    assert observed(typed(heading, HEAD, 18, "cjk"), body).has_sound_text
    assert_broken(observed(typed(heading, HEAD, 18, "cjk", damage=damage), body))


def test_a_few_amounts_whose_nines_became_colons():
    amounts = "1,259 3,480 9,900 12,975"
    assert observed(typed(amounts)).has_sound_text
    assert_broken(observed(typed(amounts, damage="shifted up")))
