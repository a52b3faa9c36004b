"""The page on which the players keep score. The protocol behind it is `scorebook.taps`."""
