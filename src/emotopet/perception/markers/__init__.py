"""Printed markers."""
