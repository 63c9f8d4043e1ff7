"""The fight tracker, which is the same under every rule set.

Its actions take no time in the game. Whatever the party was doing waits until the fight has ended.
"""
