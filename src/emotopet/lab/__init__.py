"""Rigs, bags, replay and traces."""
