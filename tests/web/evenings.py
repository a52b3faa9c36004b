"""Five games played to their ends on one phone, clumsily, for any browser to follow.

A step is a control to tap, a number for the keypad, a `(label, text)` to type, or some `[words]`
to wait for.
"""


def _start(game, names, *rules):
    typed = (step for name in names for step in (("A new name", name), "Add"))
    return [game, *typed, "House rules…", *rules, "Start", ["Who are you?"], names[0]]


TREPPENROMME = [
    *_start("Treppenrommé", ["Ann", "Ben"], ("the total that wins", "100")),
    *["Count my cards", "7", "7", "7", "8", "Erase", ["+21"], "Left in hand", "2", "Send"],
    *["Change", "Erase", "Erase", "Erase", "K", "K", "K", "Send", ["laid KKK"]],
    *["For everyone", "Ben: Laid", 30, "Ben: Left", 5, "Send", "Change it"],
    *["Ben: out", "Send", ["Hand 2"]],
    *["For everyone", 16, "Ann: Left", 4, "Ben: Laid", 60, "Ben: out", "Send", ["Hand 3"]],
    *["Sheet", "Hand 2", "Ann: Left", 14, "Correct it", "Score", ["Ben wins"]],
]
ROMESTECQ = [
    *_start("Romestecq", ["Ann", "Ben"], ("the count (36 for six)", "6")),
    *["village", ["Ann's village"], "Ben", "triche", "triche", "rome", "last trick", ["Hand 2"]],
    *["Sheet", "Meld 1a", "Remove", "Cancel", "Meld 1a", "Remove", "Remove it"],
    *["Score", "triche", "triche of kings", ["Ben's triche"], "last trick", ["Ben wins"]],
]
HEARTS = [
    *_start("Hearts", ["Ann", "Ben", "Cat"], ("the total that ends the partie", "50")),
    *[13, "Ben", "Send", ["Hand 2"]],
    *["Sheet", "Hand 1", "Cat", "Correct it", ["corrected hand 1"], "Score"],
    *[
        20,
        "Ben: Points",
        3,
        "Cat: Points",
        1,
        "Send",
        "Change it",
        "Cat: Points",
        3,
        "Send",
        ["Hand 3"],
    ],
    *[13, "Ben: Points", 13, "Send", ["Cat wins"]],
]
SKAT = [
    *_start("Skat", ["Ann", "Ben", "Cat"]),
    ["Who played?"],  # Until then, the Ben on the screen is an answer to "Who are you?".
    *["Ben", "grand", "with", "2", "hand game", ["Ben +96"], "Send", ["Hand 2"]],
    *["Take back hand 1", "Take it back", ["took back"], "lost", "Send", ["Hand 2"]],
    *["Table", "Someone joins", ("A new name", "Dan"), "Send", ["Dan joins"]],
    *["Passed", "Send", ["Hand 3"], "Dan", "null", "Send", ["Hand 4"]],
    *[
        "Table",
        "End the partie",
        "Cancel",
        "End the partie",
        ["only the laptop"],
        "End the partie",
        ["Rematch"],
    ],
]
WIZARD = [
    *_start("Wizard", ["Ann", "Ben", "Cat"], ("how many hands are played", "2")),
    *["1", "Send", "Change", "0", "Send", ["bid 0"]],
    *["For everyone", "Ben: Bid", 1, "Cat: Bid", 0, "Send", "0", "Send"],
    *["For everyone", "Ben: Tricks", 1, "Cat: Tricks", 0, "Send", ["Hand 2"]],
    *["For everyone", 2, "Ben: Bid", 0, "Cat: Bid", 1, "Send", ["bid 2"]],
    *["Ann: Tricks", 2, "Ben: Tricks", 0, "Cat: Tricks", 0, "Send", ["Ann wins"]],
]
EVENINGS = {
    "treppenromme": (TREPPENROMME, [46, 106]),
    "romestecq": (ROMESTECQ, [6, 0]),
    "hearts": (HEARTS, [59, 42, 3]),
    "skat": (SKAT, [0, -192, 0, 23]),
    "wizard": (WIZARD, [60, 50, 10]),
}
"""Each game's steps, and the scores that they end on."""
