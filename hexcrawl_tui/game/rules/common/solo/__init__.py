"""What the app does as the GM of a solo game, which is the same under every rule set.

A card offers `approaches` (see `choices`). The one that is chosen is rolled, and has its
`outcomes`, as soon as the step that showed the card is over. A script is asked nothing, so its game
changes only by the answers that it gives.
"""
