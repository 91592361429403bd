"""How often OBSERVE notices that one font of a sound page has been given a wrong mapping.

python -m tests.benchmarks.break_fonts FILE... [--pages 2] [--seed 1] [--misses]
"""

import argparse
import random
from collections import Counter

import pymupdf

from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.pdf.page.snapshot import take_snapshot
from tests.observe.damage import DAMAGES, font_map, spoil

SIZES = {"6-19": 6, "20-99": 20, "100+": 100}  # characters that the damage changed


def characters(snapshot):
    return Counter("".join("".join(span.text for span in snapshot.spans).split()))


def one_page(source, index):
    with pymupdf.open() as single:
        single.insert_pdf(source, from_page=index, to_page=index, annots=False, links=False)
        return single.tobytes()


def trials(data, chance):
    """For each kind of damage, done to one font: how many characters changed, and the page as it then is."""
    sound = pymupdf.open(stream=data)
    before = take_snapshot(sound[0])
    fonts = [font[0] for font in sound[0].get_fonts() if font_map(sound, font[0])]
    if not fonts or not observe_page(before).has_sound_text:
        return
    used = characters(before)
    for damage in DAMAGES:
        pdf = pymupdf.open(stream=data)
        spoil(pdf, chance.choice(fonts), damage, used)
        after = take_snapshot(pymupdf.open(stream=pdf.tobytes())[0])
        yield damage, (used - characters(after)).total(), after


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--pages", type=int, default=2, help="pages to take from each file")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="list each damage that went unnoticed")
    arguments = parser.parse_args()
    pymupdf.TOOLS.mupdf_display_errors(False)
    chance = random.Random(arguments.seed)
    tried, caught = Counter(), Counter()
    for path in arguments.files:
        source = pymupdf.open(path)
        pages = [] if source.needs_pass else range(len(source))
        for index in chance.sample(pages, min(arguments.pages, len(pages))):
            for damage, changed, snapshot in trials(one_page(source, index), chance):
                if size := next((name for name, least in reversed(SIZES.items()) if changed >= least), None):
                    noticed = not observe_page(snapshot).has_sound_text
                    tried.update([(damage, size), ("all", size)])
                    caught.update([(damage, size), ("all", size)] * noticed)
                    if arguments.misses and not noticed:
                        print(f"missed: {path} p{index + 1}, {damage}, {changed} characters")
    print(f"{'characters changed':28}", *(f"{size:>10}" for size in SIZES))
    for damage in [*DAMAGES, "all"]:
        print(f"{damage:28}", *(f"{caught[damage, size]}/{tried[damage, size]}".rjust(10) for size in SIZES))


if __name__ == "__main__":
    main()
