"""Seeded damage to files: mostly to single words and numbers, which gets past a parser."""

import json
import re

_WORD = re.compile(rb'"[^"\n]*"|-?[\d.]+|[A-Za-z_]+')
_ODD_WORDS = [
    *(b"", b"0", b"-1", b"1", b"7", b"255", b"0.5", b"-0", b"65536", b"2147483648", b"9" * 25),
    *(b"1e39", b"1e999", b"-1e300", b"1e-320", b"NaN", b"inf", b"Infinity", b"9" * 5000),
    *(b"null", b"true", b"[]", b"{}", b"[[1]]", b'{"a":1}', b'""', b'" "', b'"1"', b'"nan"'),
    *(b'"\\ud800"', b'"\\u0000"', b'"a\\nb"', b"\0", b"\n", b'"', b"^", b"#", b"a" * 300),
    *(word.encode() for word in ("²", "٣", '"²"', "İ", '"elevation"', "\u00a0", "\u2028")),
]
_ODD_BYTES = [0, 0, 1, 2, 3, 8, 127, 128, 255]


def damaged_text(data, random):
    for _ in range(random.choice([1, 1, 2, 3])):
        words = list(_WORD.finditer(data))
        if not words or random.random() < 0.15:
            return damaged_bytes(data, random)
        word = random.choice(words)
        new = random.choice(_ODD_WORDS) if random.random() < 0.7 else random.choice(words)[0]
        if word[0].startswith(b'"') and random.random() < 0.5:
            new = b'"' + new.strip(b'"') + b'"'
        data = data[: word.start()] + new + data[word.end() :]
    return data


def damaged_json(data, random):
    """With one value, list or object put in the place of another, or left out."""
    if random.random() < 0.5:
        return damaged_text(data, random)
    places = list(_places(document := json.loads(data)))
    (holder, key), (other, other_key) = random.choices(places, k=2)
    if random.random() < 0.25:
        del holder[key]
    else:
        values = [other[other_key], None, [], {}, "", -1, 1e30, True, [holder[key]]]
        holder[key] = json.loads(json.dumps(random.choice(values)))
    return json.dumps(document).encode()


def damaged_bytes(data, random):
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 4])):
        start, how = random.randrange(len(data) + 1), random.random()
        if how < 0.8:
            data[start : start + 1] = [random.choice([*_ODD_BYTES, *random.randbytes(9)])]
        elif how < 0.9:
            data[start:start] = data[start : start + random.randrange(40)]
        else:
            del data[start : start + random.choice([1, 9, len(data)])]
    return bytes(data)


def _places(holder):
    if isinstance(holder, dict | list):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            yield from _places(holder[key])
