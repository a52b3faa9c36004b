"""The formats of a hand that many games share: plain numbers, and declared facts."""
