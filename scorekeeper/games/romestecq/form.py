"""Romestecq's form: a button for each meld, and one for the last trick."""

from scorekeeper.core.messages import Message
from scorekeeper.games.form import Button, Form
from scorekeeper.games.romestecq.melds import STECQ, Kind, Meld
from scorekeeper.games.table import Table


class RomestecqForm(Form):
    def buttons(self, table: Table) -> list[Button]:
        """A triche or a virlique lacks its rank here, and so is asked for it."""
        melds = [
            Button(
                kind, str(Meld(kind)), f"meld {{name}} {kind}", after_the_win=kind is Kind.VIRLIQUE
            )
            for kind in reversed(Kind)
        ]
        last_trick = Button(STECQ, Message("last trick"), f"hand {{name}} {STECQ}")
        return [*melds, last_trick, *super().buttons(table)]
