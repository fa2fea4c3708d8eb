"""How alike two pieces of English text sound, with no lexicon.

A recogniser that has never met a name writes it as it can: "Simber" for Simba, "Tarot" for Taro.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from emotopet.model.arrays import Floats, Integers
from emotopet.perception.speech.vocabulary import letters

# Applied in order to each word. Capitals are sounds, which later rules leave alone.
# C is ch, Q is sh, X is th, and @ is the weak vowel at the end of "sofa" and "sister".
_RULES = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"^kn|^gn", "n"),
        (r"^wr", "r"),
        (r"mb$", "m"),
        (r"t?ch", "C"),
        (r"sh|[st]i(?=on)", "Q"),
        (r"th", "X"),
        (r"ph", "f"),
        (r"wh", "w"),
        (r"(?<=[aeiou])g?h(?![aeiou])", ""),
        (r"qu", "kw"),
        (r"^x", "z"),
        (r"x", "ks"),
        (r"c(?=[eiy])", "s"),
        (r"[cq]", "k"),
        (r"dg|g(?=e$)", "j"),
        (r"(?<=[^aeiouy])le(?=s?$)", "@l"),
        (r"([aeiouy][^aeiouy]{1,2})e(?=s?$)", r"\1"),
        (r"y(?=[aeiou])", "Y"),
        (r"(?<=..)(?<![aeiou])(?:[aeou]r|a)(?=s?$)|(?<=[ie])a$", "@"),
        (r"oo|ew|ue|ui", "u"),
        (r"ee|ea|ie|ey$", "i"),
        (r"[ae][iy]", "e"),
        (r"ow(?![aeiou])", "o@"),
        (r"o[aeu]|aw(?![aeiou])|au", "o"),
        (r"y", "i"),
    )
]

# What it costs to hear one sound as another, in nats. The cheapest group that holds both counts.
_CONFUSIONS = (
    (0.5, "@a @e @o @u ie ou ae ao"),
    (0.8, "@i au PB TD KG FV SZ CJ CQ MN FX"),
    (1.2, "@aeiou"),
    (1.6, "PTK BDG SZXQ SF BVW DXV LRW LN TC JD YJ Yi HPTK"),
    (2.2, "PTKBDGCJ FVXSZQH MNLRWY MB ND Lo Lu Wu R@"),
)
UNLIKE_NATS = 3.5
# To miss a sound, or to hear one that is not there.
_SLIPS = ((1.0, "HRY@"), (1.5, "LWVTDXaeiou"))
SLIP_NATS = 2.2

_VOWELS = "aeiou@"
_SOUNDS = _VOWELS + "BCDFGHJKLMNPQRSTVWXYZ"
_OTHER = len(_SOUNDS)  # Any letter or digit that is not English.


def _costs() -> tuple[Floats, Floats]:
    swaps, slips = np.full((_OTHER + 1,) * 2, UNLIKE_NATS), np.full(_OTHER + 1, SLIP_NATS)
    for nats, groups in reversed(_CONFUSIONS):
        for group in groups.split():
            members = list(map(_SOUNDS.index, group))
            swaps[np.ix_(members, members)] = nats
    np.fill_diagonal(swaps[:_OTHER], 0)
    for nats, group in _SLIPS:
        slips[list(map(_SOUNDS.index, group))] = nats
    return swaps, slips


_SWAP, _SLIP = _costs()


@lru_cache(maxsize=4096)
def pronounce(text: str) -> str:
    """Give a rough guess at the sounds of some text, one character for each."""
    sounds = ""
    for written in re.split(r"[\s-]+", text):
        word = letters(written)
        for spelling, sound in _RULES:
            word = spelling.sub(sound, word)
        sounds += "".join(each if each in _VOWELS else each.upper() for each in word)
    return re.sub(r"(.)\1+", r"\1", sounds)


def unlikeness(heard: Sequence[str], meant: Sequence[str]) -> Floats:
    """Give the cost in nats of taking each text that was heard for each that may be meant."""
    (ours, our_lengths), (theirs, their_lengths) = _coded(heard), _coded(meant)
    # Edit distance for all pairs at once. `skips` is the cost of missing each run from the start.
    skips = np.pad(np.cumsum(_SLIP[theirs], axis=1), ((0, 0), (1, 0)))
    so_far = np.repeat(skips[None], len(ours), axis=0)
    for place, column in enumerate(ours.T):
        rows = np.flatnonzero(our_lengths > place)
        sound, before = column[rows, None, None], so_far[rows]
        after = before + _SLIP[sound]
        np.minimum(after[..., 1:], before[..., :-1] + _SWAP[sound, theirs], out=after[..., 1:])
        so_far[rows] = np.minimum.accumulate(after - skips, axis=-1) + skips
    same = np.equal.outer(*(np.array([*map(letters, texts)], object) for texts in (heard, meant)))
    return np.where(same, 0, so_far[:, np.arange(len(theirs)), their_lengths])


def _coded(texts: Sequence[str]) -> tuple[Integers, Integers]:
    lengths = np.array([len(pronounce(text)) for text in texts], int)
    codes = np.zeros((len(texts), lengths.max(initial=0)), int)
    for row, text, length in zip(codes, texts, lengths, strict=True):
        row[:length] = [_SOUNDS.find(sound) % (_OTHER + 1) for sound in pronounce(text)]
    return codes, lengths
