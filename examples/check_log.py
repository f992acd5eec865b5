#!/usr/bin/env python3
"""Check the throws in a match log against the text files from its archives.

    python3 examples/check_log.py match.log game1/white.txt game1/black.txt game2/white.txt ...
    python3 examples/check_log.py match.log nardgammon_17_1_dices_raw.txt ...

The first form is for sealed dice, with the games in order. The second is for classic and mixed.
It follows docs/dice.md and shares no code with the server. It checks the dice only:
`fairgammon verify` also checks moves, score, commitments and signatures.
"""
import re
import sys
from pathlib import Path

SEATS = ("white", "black")


def read(path):
    text = Path(path).read_text(encoding="utf-8-sig")
    return re.sub("[“”]", '"', text).replace("\xa0", " ")


def tag(log, name):
    found = re.search(rf'\[{name} +"(.*?)"\]', log)
    return found[1] if found else sys.exit(f"The log has no {name} tag.")


def thrower(scheme, sequences, offsets):
    """Gives a function that takes a seat's next throw."""
    other = dict(zip(SEATS, reversed(SEATS)))
    streams = {seat: iter(sequences[seat][(offsets[seat] - 1) * 2 + offsets[other[seat]] - 1 :]) for seat in SEATS}

    def take(seat):
        if scheme == "classic":
            return next(streams[seat])
        return tuple((white + black) % 6 + 1 for white, black in zip(next(streams["white"]), next(streams["black"])))

    return take


def throws_in(text):
    return [(int(a), int(b)) for a, b in re.findall(r"([1-6]):([1-6])", text)]


def raw_sequences(log, number, paths):
    name = f"_{tag(log, 'Match')}_{number}_dices_raw"
    raw = next((read(path) for path in paths if name in Path(path).name), None)
    if raw is None:
        sys.exit(f"Game {number} needs the file *{name}.txt.")
    return dict(zip(SEATS, map(throws_in, raw.split("Player2"))))


def sealed_sequence(game, number, seat, texts):
    """Takes the seat's next text from the list. Where a player gave no key, the log has what they opened."""
    if not re.search(rf"^key +{seat} ", game, re.M):
        print(f"Game {number}: {seat} gave no key, so their half of each throw is only the log's word.")
        return throws_in("".join(re.findall(rf"^opened +{seat} .*", game, re.M)))
    text = next((text for text in texts if f"({seat}):" in text), None)
    if text is None:
        sys.exit(f"Game {number} needs its {seat}.txt.")
    texts.remove(text)
    return throws_in(text)


def compare(game, take, variant):
    """Yields each line of a game with the throws that it shows and those that were due."""
    opening = None
    for line in map(str.strip, game.splitlines()):
        if line.startswith("who starts"):
            due = [take(seat) for seat in SEATS]
            if variant == "backgammon":
                opening = tuple(sorted((due[0][0], due[1][0]), reverse=True))
            yield line, throws_in(line), due
        elif turn := re.match(r"\d+\. +(white|black) +(\d:\d)", line):
            yield line, throws_in(turn[2]), [opening or take(turn[1])]
            opening = None


def main(log_path, *raw_paths):
    log = read(log_path)
    scheme = tag(log, "Dice")
    if scheme not in ("sealed", "classic", "mixed"):
        sys.exit(f"{scheme} dice have no sequences.")
    checked = 0
    texts = [read(path) for path in raw_paths]
    for game in re.split(r"(?=\[Game )", log)[1:]:
        header = re.match(r"\[Game +(\d+) .*white\((\d+)\) +black\((\d+)\)", game)
        if not header:  # The match ended before this game's offsets froze.
            continue
        if scheme == "sealed":
            sequences = {seat: sealed_sequence(game, header[1], seat, texts) for seat in SEATS}
        else:
            sequences = raw_sequences(log, header[1], raw_paths)
        take = thrower(scheme, sequences, {"white": int(header[2]), "black": int(header[3])})
        for line, shown, due in compare(game, take, tag(log, "Variant")):
            if shown != due:
                sys.exit(f'Game {header[1]}, "{line}": the sequences give {due}.')
            checked += 1
    if checked == 0:
        sys.exit("The log has no throws.")
    print(f"All {checked} lines with dice follow from the sequences.")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
