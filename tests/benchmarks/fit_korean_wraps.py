"""Fit the table that tells whether a Korean line wrapped inside a word or between two.

    fit_korean_wraps.py CORPUS [--write]

Every place between two letters of the corpus's prose is an example, labelled by whether a space stands there. A
logistic regression over the hashed features of `korean_spacing.features` is fitted by AdaGrad. The documents of the
`korean` set, and their HWP twins, are left out of the fit and give the reported error.
"""

import argparse
import json
import sys
import zlib
from array import array
from pathlib import Path

import numpy as np
import pymupdf

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from pdf_to_md.language import korean_spacing  # noqa: E402

EPOCHS = 5
BATCH = 512
RATE = 0.25
DROPOUT = 0.25  # makes short features learn too, for words that the fit never saw
SMALLEST_WEIGHT = 0.1  # smaller ones are noise, and zeros compress
LINES_PER_DOCUMENT = 9000  # so that one long report does not set the style


def key_lines(path):
    paragraphs = json.loads(path.read_text("utf-8")).get("paragraphs", [])
    return [line for paragraph in paragraphs for line in paragraph.splitlines()]


def pdf_lines(path):
    """Lines without their first and last words, which a wrap may have cut."""
    with pymupdf.open(path) as pdf:
        return [" ".join(line.split()[1:-1]) for page in pdf for line in page.get_text().splitlines()]


def examples(documents):
    features, labels, seen = array("i"), array("b"), set()
    for lines in documents:
        fresh = [line for line in dict.fromkeys(" ".join(line.split()) for line in lines) if line not in seen]
        fresh = [line for line in fresh if len(korean_spacing.HANGUL.findall(line)) >= 4][:LINES_PER_DOCUMENT]
        seen.update(fresh)
        for line in fresh:
            for at in range(1, len(line)):
                if line[at] != " ":
                    before, after = line[max(0, at - 9) : at].rstrip(), line[at : at + 9]
                    if korean_spacing.HANGUL.search(before[-2:] + after[:2]):
                        features.extend(korean_spacing.features(before, after))
                        labels.append(line[at - 1] == " ")
    return np.array(features).reshape(len(labels), -1), np.array(labels)


def fit(features, labels):
    random = np.random.default_rng(0)
    weights, squares = np.zeros(korean_spacing.SLOTS), np.full(korean_spacing.SLOTS, 0.3)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(labels)), len(labels) // BATCH):
            slots = features[batch]
            kept = random.random(slots.shape) > DROPOUT
            odds = (weights[slots] * kept).sum(axis=1)
            errors = (1 / (1 + np.exp(-odds)) - labels[batch])[:, None] * kept
            np.add.at(squares, slots, errors**2)
            np.add.at(weights, slots, -RATE * errors / np.sqrt(squares[slots]))
    weights *= 1 - DROPOUT
    weights[abs(weights) < SMALLEST_WEIGHT] = 0
    return np.clip(np.round(weights / korean_spacing.UNIT), -127, 127).astype(np.int8)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the table in the package")
    args = parser.parse_args()
    held_out = sorted((args.corpus / "korean" / "keys").iterdir())
    names = {path.name.split(".")[0] for path in held_out}
    keys = [path for path in sorted((args.corpus / "hwp" / "keys").iterdir()) if path.name.split(".")[0] not in names]
    names |= {path.name.split(".")[0] for path in keys}
    pdfs = [path for path in sorted((args.corpus / "wild").glob("*ko*.pdf")) if path.stem[3:] not in names]
    features, labels = examples([*map(key_lines, keys), *map(pdf_lines, pdfs)])
    table = fit(features, labels)
    packed = zlib.compress(table.tobytes(), 9)
    tried, truth = examples(map(key_lines, held_out))
    error = np.mean((table[tried].sum(axis=1) > 0) != truth)
    print(f"{len(labels)} examples, {len(packed)} bytes; held out: {len(truth)} places, {error:.2%} wrong")
    if args.write:
        korean_spacing.TABLE.write_bytes(packed)


if __name__ == "__main__":
    main()
