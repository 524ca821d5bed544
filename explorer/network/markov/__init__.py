"""Solving a Markov chain for its stationary distribution and its expected visits."""
