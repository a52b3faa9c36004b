"""These use cases define a club's games, and draw each round of a night."""

from collections.abc import Sequence

from sqlmodel import Session

from scorekeeper.core.errors import IllegalError, NotFoundError
from scorekeeper.core.names import parse_team
from scorekeeper.games.named import NamedGame
from scorekeeper.partie.partie import Partie
from scorekeeper.review.history import open_tonight
from scorekeeper.scorebook.nights import Nights
from scorekeeper.scorebook.playing import words_of
from scorekeeper.scorebook.rounds import NextRound, RoundRequest
from scorekeeper.scorebook.values import Done, Draw, DrawOptions, PartieRef, Words
from scorekeeper.store import nights
from scorekeeper.store.games import catalogue, define
from scorekeeper.store.roster import Roster

_MIXED = DrawOptions()


class Organising(Nights):
    """The part of the scorebook that defines games and draws rounds."""

    def add_game(
        self, name: str, like: str | None = None, rules: Sequence[str] = ()
    ) -> Done[NamedGame]:
        """Define a game, or replace its house rules for the parties to come."""
        self.games().defining(name, like, rules)  # A refusal must not create the database.
        with self._creating() as (session, lost):
            game = catalogue(session, with_played=True).defining(name, like, rules)
            define(session, game)
            self._settle(lost)
        return Done(game, lost)

    def draw(
        self, game: str | None = None, players: Words = (), options: DrawOptions = _MIXED
    ) -> Draw:
        """Start a partie at each table. It goes on with the open night, or else begins one."""
        named, teams = self._game_and_teams(game, players, again=options.again)
        request = RoundRequest.checked(named, teams, options)

        def draw(session: Session) -> Draw:
            on = (r for r in nights.open_rows(session) if r.game == named.name)
            row = next((each for each in on if request.day in (None, each.date)), None)
            return NextRound(session, request, row).draw()

        if options.dry_run:
            with self._database.reading() as session:
                return draw(session)
        if not self.path.exists():
            # It is tried first, so that a draw which is refused creates no database.
            self.draw(game, players, options._replace(dry_run=True))
        with self._creating() as (session, lost):
            drawn = draw(session)
            drawn = drawn._replace(doubts=[*lost, *drawn.doubts])
            self._settle(drawn.doubts, drawn)
            return drawn

    def add_tables(
        self, players: Words, options: DrawOptions = _MIXED, partie: PartieRef = None
    ) -> Draw:
        """Seat latecomers, or a table that was forgotten, in a night's latest round."""
        teams = [parse_team(word) for word in self.as_listed(players, at_a_night=True)]
        games = self.games()
        if not teams:
            raise IllegalError("Name those who have come, as in `draw --add Eve Fay`.")
        with self._database.reading() if options.dry_run else self._database.writing() as session:
            place, on = (
                nights.place_of(session, self._id_of(session, partie)),
                nights.open_rows(session),
            )
            on = on if options.night is None else [nights.find(session, options.night)]
            if not on:
                raise NotFoundError("No night is on.", "`draw GAME PLAYER...` begins one.")
            row = next((each for each in on if place and each.id == place.night), on[0])
            request = RoundRequest.checked(
                games.named(row.game) or games.find(row.game), teams, options
            )
            if request.day not in (None, row.date):
                raise IllegalError("A night's parties all have its game and its date.")
            drawn = NextRound(session, request, row).add_tables()
            if not options.dry_run:
                self._settle(drawn.doubts, drawn)
            return drawn

    def next_table(self, partie: PartieRef = None) -> Partie:
        """Resume tonight's open partie that follows this one, or else the first."""
        with self._database.reading() as session:
            here = self._id_of(session, partie) or 0
            others = [each for each in open_tonight(session) if each != here]
        if not others:
            raise NotFoundError(
                "No other partie of tonight is open.", "`draw` or `new` starts more."
            )
        return self.resume(next((each for each in others if each > here), others[0])).result

    def _game_and_teams(
        self, game: str | None, players: Words, *, again: bool
    ) -> tuple[NamedGame, list[list[str]]]:
        """Find the game and the players of a draw. At a night, a player's name is no game."""
        with self._database.reading() as session:
            on = (nights.rows if again else nights.open_rows)(session)[:1]
            is_known = bool(game and ("+" in game or Roster(session).id_of(game)))
        if game is None and not on:
            raise NotFoundError("No night is on.", "`draw GAME PLAYER...` begins one.")
        games, words = self.games(), list(words_of(players))
        named = games.named(on[0].game) if on else None
        if game is not None and is_known and named:
            words = [game, *words]
        elif game is not None:
            named = games.find(game)
        named = named or games.find(on[0].game)
        return named, [parse_team(word) for word in self.as_listed(words, at_a_night=True)]
