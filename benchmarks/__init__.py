"""`python -m benchmarks` times the installed app. `docs/speed.md` has the method."""
