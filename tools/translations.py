"""Lists the texts that each catalogue in ``hex_terrain_addon/locale/`` has yet to translate."""

import argparse
import json
from pathlib import Path

from hex_terrain_addon.package import FOLDER

from .english_texts import english_texts

LOCALE = FOLDER / "locale"


def lacking(messages: dict[str, str | None], texts: list[str]) -> list[str]:
    """A translation of None says that the text is never shown, and so needs none."""
    return [text for text in texts if messages.get(text, "") == ""]


def update(path: Path, texts: list[str]) -> None:
    """Give each new text an empty entry, and drop the entries of texts that are gone."""
    catalogue = json.loads(path.read_bytes() if path.exists() else b"{}")
    known = catalogue.get("messages", {})
    catalogue["messages"] = {text: known.get(text, "") for text in sorted(texts)}
    content = json.dumps(catalogue, ensure_ascii=False, indent=1)
    path.write_text(f"{content}\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools translations", description=__doc__)
    parser.add_argument("--update", metavar="LANGUAGE", help=update.__doc__)
    language, texts = parser.parse_args().update, english_texts()
    if language:
        update(LOCALE / f"{language}.json", texts)
    for path in sorted(LOCALE.glob("*.json")):
        missing = lacking(json.loads(path.read_bytes())["messages"], texts)
        print(f"{path.stem}: {len(missing):,} of {len(texts):,} texts lack a translation")
        for text in missing:
            print(f"  {json.dumps(text)}")


if __name__ == "__main__":
    main()
