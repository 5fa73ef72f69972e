"""Marking a hand calculation, by replaying the solver that it follows."""
