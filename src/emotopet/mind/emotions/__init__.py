"""Emotion models, which turn needs and appraisal into six intensities."""
