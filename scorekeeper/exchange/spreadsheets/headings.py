"""These words mark a heading as no player's, in English, German, French and Dutch."""

import re
from functools import lru_cache

from scorekeeper.core.text import unaccented


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBERING = _words(
    "# n° no nr num number nummer numero id index row line zeile ligne regel hand hands round "
    "deal turn game runde spiel manche donne tour main jeu ronde spel beurt"
)
DATES = _words("date datum")
TOTALS = _words(
    "total totals sum subtotal result summe gesamt gesamtsumme insgesamt zwischensumme endstand "
    "ergebnis endergebnis somme totaux resultat totaal subtotaal eindstand uitslag σ ∑"
)
AVERAGES = _words("average avg mean durchschnitt schnitt mittelwert moyenne gemiddelde")
UNITS = _words("points point pts pt score scores punkte pkt punten")
PLAYERS = _words("player players name side team spieler joueur nom equipe speler naam")
TEAMS = _words("home away heim gast domicile exterieur thuis uit")
PLACES = _words("place rank position platz rang classement plaats positie")
OTHERS = PLACES | _words(
    "partie partij match session evening night table day week month year season time duration "
    "abend sitzung tisch tag woche monat jahr saison zeit uhrzeit dauer "
    "soiree seance jour semaine mois annee heure duree avond tafel dag maand jaar seizoen tijd "
    "dealer geber donneur deler gever winner sieger gewinner gagnant winnaar "
    "difference diff differenz ecart verschil cumul running check entry counted "
    "note notes comment comments remark remarks notiz notizen bemerkung kommentar "
    "remarque commentaire opmerking opmerkingen notitie"
)
BIDS = _words(
    "bid bids trick tricks value bonus reizwert gebot ansage stich stiche spielwert grundwert "
    "annonce annonces enchere encheres pli plis valeur bod bieding slagen waarde roem"
)
"""A heading with any of these words is about the play, as `Ann bid` and `Game value` are."""
PLAY = _words(
    "contract trump bags matadors multiplier reiz gereizt spitzen bock ramsch wert augen kontra "
    "pramie contrat atout prime primes bouts poignee chelem belote slag troef"
)
"""These are about the play where they stand alone, but may also be someone's last name."""
PARTIES = _words("partie partij game match session spiel spel jeu")
NOT_PLAYERS = NUMBERING | DATES | TOTALS | AVERAGES | UNITS | PLAYERS | OTHERS | BIDS | PLAY
_LABELS = NUMBERING | DATES | PLACES | PARTIES | _words("year jahr annee jaar")
_ID = re.compile(r"(.*?)(id|nr|no)[\W_]*", re.IGNORECASE | re.DOTALL)
_WORD = re.compile(r"n°|[^\W\d_]+|[#∑]")


@lru_cache(maxsize=4096)
def words_of(cell: str) -> tuple[str, ...]:
    """Give the words of a cell, without case, accents or digits."""
    return tuple(_WORD.findall(unaccented(cell[:100])))


def is_one_of(cell: str, words: frozenset[str]) -> bool:
    """Tell whether a cell has only words from the list, as `Hand no.` has from NUMBERING."""
    found = words_of(cell)
    return bool(found) and words.issuperset(found)


@lru_cache(maxsize=4096)
def identified(heading: str) -> str | None:
    """Give the thing that a heading such as `RoundId` or `Spielnr` numbers. David is no ID."""
    if not (match := _ID.fullmatch(heading[-100:])):
        return None
    thing, ending = match.groups()
    is_apart = not thing[-1:].isalpha() or (thing[-1].islower() and ending[0].isupper())
    return thing if is_apart or ending.lower() == "nr" or is_one_of(thing, NOT_PLAYERS) else None


def is_player(heading: str) -> bool:
    """Tell whether a heading names a side, as `Player 1` does, and `Ann total` does not."""
    words = words_of(heading)
    if len(words) == 1 and words[0] in PLAYERS and any(map(str.isdigit, heading)):
        return True
    is_other = is_one_of(heading, NOT_PLAYERS) or identified(heading) is not None
    return bool(heading) and not is_other and TOTALS.isdisjoint(words) and BIDS.isdisjoint(words)


def is_label(heading: str) -> bool:
    """Tell whether a heading stands over IDs, dates or places."""
    return identified(heading) is not None or is_one_of(heading, _LABELS)


def is_over_names(heading: str) -> bool:
    """Tell whether a heading stands over names, as `Player` and `Home team` do."""
    return not (PLAYERS | TEAMS).isdisjoint(words_of(heading))


@lru_cache(maxsize=4096)
def is_total(cell: str) -> bool:
    """Tell whether a cell labels totals, as `Total so far` and `Final score` do."""
    words = words_of(cell)
    return bool(words) and (
        words[0] in TOTALS or words[-1] in TOTALS or words == ("final", "score")
    )
