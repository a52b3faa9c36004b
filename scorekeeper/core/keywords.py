"""The words that people type in each language, in place of the English ones."""

from functools import cache
from typing import Any

from scorekeeper.core.messages import Message, language
from scorekeeper.core.text import ascii_spellings, unaccented

CODES = ("de", "fr", "nl")
WORDS = {
    # In an entry
    "rest": ("Rest", "reste", "rest"),
    "out": ("raus, aus, fertig", "sorti, sortie, fini", "uit, klaar"),
    "left": ("Rest", "reste", "over, rest"),
    "blocked": ("blockiert", "bloqué, bloquée", "geblokkeerd"),
    "stecq": ("stecq, letzter Stich", "stecq, dernier pli", "stecq, laatste slag"),
    "moon": ("Durchmarsch", "vole", "maan"),
    "set": ("Satz", "brelan", "set"),
    "high": ("hoch", "haut", "hoog"),
    "corner": ("Ecke", "coin", "hoek"),
    "low": ("tief", "bas", "laag"),
    "of": ("von", "aux, de", "van"),
    "jack": ("Bube", "valet", "boer"),
    "queen": ("Dame", "dame", "vrouw"),
    "king": ("König", "roi", "heer"),
    "ace": ("Ass", "as", "aas"),
    # The penalties
    "exposed-card": ("gezeigte Karte", "carte montrée", "getoonde kaart"),
    "changed-deal": ("falsches Geben", "donne changée", "anders gedeeld"),
    "extra-card": ("überzählige Karte", "carte en trop", "kaart te veel"),
    "exposed-deck": ("offene Karte", "carte retournée", "open kaart"),
    "out-of-turn": ("falsches Ausspiel", "jeu hors tour", "voor de beurt"),
    "unannounced-meld": ("verschwiegene Meldung", "annonce oubliée", "verzwegen melding"),
    "false-meld": ("falsche Meldung", "fausse annonce", "valse melding"),
    "revoke": ("Nichtbedienen", "renonce", "verzaken"),
    # The verbs of a line
    "hand": ("Spiel", "donne", "spel"),
    "meld": ("Meldung", "combinaison", "melding"),
    "penalty": ("Strafe", "pénalité", "straf"),
    "final": ("Endstand", "résultat", "eindstand"),
    "join": ("dazu", "arrivée", "erbij"),
    "leave": ("weg", "départ", "weg"),
    "swap": ("tausch", "remplacer", "wissel"),
    "dealer": ("geber", "donneur", "gever"),
    # The everyday commands
    "undo": ("zurück", "annuler", "terug"),
    "redo": ("wiederholen", "rétablir", "opnieuw"),
    "edit": ("ändern", "corriger", "wijzig"),
    "insert": ("einfügen", "insérer", "invoegen"),
    "delete": ("löschen", "supprimer", "wis"),
    "show": ("zettel", "feuille", "scoreblad"),
    "status": ("stand", "état", "stand"),
    "rules": ("regeln", "règles", "regels"),
    "settle": ("abrechnen", "régler", "afrekenen"),
    "new": ("neu", "nouvelle", "nieuw"),
    "rematch": ("revanche", "revanche", "revanche"),
    "end": ("ende", "fin", "einde"),
    "table": ("tisch", "table", "tafel"),
    "next": ("weiter", "suivante", "volgende"),
    "all": ("alle", "tout", "alles"),
    "help": ("hilfe", "aide", "hulp"),
    "quit": ("schluss", "quitter", "stop"),
    # Answers and days
    "y": ("j, ja", "o, oui", "j, ja"),
    "n": ("n, nein", "n, non", "n, nee"),
    "today": ("heute", "aujourd'hui, aujourd’hui", "vandaag"),
    "yesterday": ("gestern", "hier", "gisteren"),
}
"""Each English word with its spellings in those languages. Screens show the first spelling.

Where two words share a spelling, it is read as the later. German's `hat` is read in English too.
"""


class Keyword(Message):
    """A word of the notation, which is shown as the reader would type it."""

    def format(self, **more: Any) -> str:
        return local_word(self.text)


def local_word(english: str) -> str:
    """Give what is typed in the reader's language for an English word, or for `+A:high`."""
    card, colon, word = english.rpartition(":")
    return card + colon + (_spellings(word, language.get().code) or [word])[0]


def in_english(typed: str) -> str | None:
    """Give the English for a word of the reader's language, or None. Accents may be missing."""
    return _by_spelling(language.get().code).get(unaccented(typed))


def _spellings(english: str, code: str) -> list[str]:
    return (
        WORDS[english][CODES.index(code)].split(", ") if english in WORDS and code in CODES else []
    )


@cache
def _by_spelling(code: str) -> dict[str, str]:
    return {
        spelling: english
        for english in WORDS
        for word in _spellings(english, code)
        for spelling in ascii_spellings(word)
    }
