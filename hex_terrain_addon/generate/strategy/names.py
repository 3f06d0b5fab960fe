"""Invented names. Each realm speaks one of a few tongues, so its towns sound related."""

from dataclasses import dataclass
from itertools import count
from zlib import crc32


@dataclass(frozen=True)
class _Tongue:
    """Syllables, parted by spaces."""

    starts: str
    middles: str
    realms: str
    towns: str


_TONGUES = (
    _Tongue(
        "Ash Bram Cold Dun Elm Fen Har Kings Mar Oak Rook Stan Thorn Wen Wyl",
        "en er ing",
        "mark land shire moor reach",
        "ford wick bury ton stead gate combe",
    ),
    _Tongue(
        "Aur Bel Cal Cor Flor Lor Luc Mont Or Sal Ser Tal Val Ver Vic",
        "an en er av ell",
        "ia enne anza oria esia",
        "ona etto ara ino essa enta",
    ),
    _Tongue(
        "Arn Bjor Eid Frey Grim Hald Hrafn Is Jor Kval Nor Skar Sol Ulf Vin",
        "a e s",
        "heim gard mork veld",
        "vik holm fell stad nes by",
    ),
    _Tongue(
        "Az Bahr Dar Haz Ish Kash Mir Nah Qas Raf Sam Tab Zaf Zer",
        "ar im ad ur",
        "istan iyah oun esh",
        "abad ira akand an uk ah",
    ),
    _Tongue(
        "Ael Cael Eil Gwen Ith Lael Lyr Myr Nim Rhi Syl Tir Wyn Ys",
        "an el or ith",
        "ion wyn eth ador ys",
        "wen dell ael mere las oth",
    ),
    _Tongue(
        "Bor Dra Gor Kar Kres Lub Mor Nov Rad Slat Tver Vol Zar Zem",
        "ev os in om",
        "avia ovia yna esk",
        "grad ov itsa in opol ets",
    ),
)


class Namer:
    """Gives each name once. The same seed and calls give the same names."""

    def __init__(self, seed: int) -> None:
        self._seed, self._draws = seed, count()
        self._given: set[str] = set()

    def realm(self, number: int) -> str:
        return self._new(number, self._tongue(number).realms)

    def town(self, realm: int) -> str:
        return self._new(realm, self._tongue(realm).towns)

    def river(self, realm: int) -> str:
        return "River " + self._new(realm, "a e is on")

    def _tongue(self, realm: int) -> _Tongue:
        return _TONGUES[(self._seed + realm) % len(_TONGUES)]

    def _new(self, realm: int, endings: str) -> str:
        tongue = self._tongue(realm)
        for attempt in count():  # names grow longer as the short ones run out
            middles = (attempt + self._number(4)) // 3
            syllables = [tongue.starts, *[tongue.middles] * middles, endings]
            start, *rest = map(self._one_of, syllables)
            name = start + "".join(rest)
            # At first even the first syllable is new, so that neighbours are told apart.
            if name not in self._given and (attempt > 1 or start not in self._given):
                break
        self._given |= {name, start}
        return name

    def _one_of(self, syllables: str) -> str:
        choices = syllables.split()
        return choices[self._number(len(choices))]

    def _number(self, below: int) -> int:
        return (crc32(f"{self._seed} {next(self._draws) * 7919}".encode()) >> 7) % below
