"""Measures how well a generated key hangs together, from `show key --json`."""

import re
from collections import Counter

CROSSING = re.compile(r"\b(ford|bridge|ferry|weir|watermill)\b", re.I)


def sentences(text):
    return [one for one in re.split(r'(?<=[.!?"]) (?=["A-Z])', text) if one]


def share(things):
    things = list(things)
    return sum(map(bool, things)) / len(things)


def measure(features):
    """Give the shares of features, taken in the order in which they are met."""
    seen, repeats = set(), []
    for one in features:
        said = {re.sub(r"\d+", "", text) for text in sentences(f"{one['text']} {one['note']}")}
        repeats.append(said & seen)
        seen |= said
    lengths = Counter(len(sentences(one["text"])) for one in features)
    return {
        "commonest length": max(lengths.values()) / len(features),
        "repeats in 150": share(repeats[:150]),
        "repeats in 300": share(repeats[:300]),
        "linked": share(one["links"] for one in features),
        "faction": share(one["faction"] for one in features),
        "noted": share(one["note"] for one in features),
    }


def assert_on_target(features):
    found = measure(features)
    assert found["commonest length"] <= 0.4, found
    assert found["repeats in 150"] < 0.05, found
    assert found["repeats in 300"] < 0.25, found
    assert found["linked"] >= 1 / 3, found
    assert found["faction"] >= 0.15, found
    assert found["noted"] > 0.5, found
