"""Finds a sound's azimuth by steered response power, with the room's diffuse field whitened out.

Plain SRP-PHAT takes reverberation to differ from one microphone to the next. Close microphones
hear much the same, which pulls the answer to broadside and gives diffuse noise a direction.
"""

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.perception.sound.frames import Spectra

SPEED_OF_SOUND_M_S = 343.0
STEP_DEG = 3.0
# An array that is thinner than this along an axis is flat along it.
THICKNESS_M = 0.003
# The microphones' own noise and mismatch, as a share of the diffuse field's power.
SELF_NOISE = 0.1
# A bin counts by how far it has risen over its recent mean: that sound came ahead of its echoes.
ECHO_FRAMES = 5
ECHO_MARGIN = 3.0
# A plane wave fits with 1 and diffuse noise with 0, give or take 1 / sqrt(bins heard).
LEAST_FIT = 0.12
LEAST_DEVIATIONS = 4.0


class DirectionFinder:
    """Gathers evidence from spectra, and says which azimuth explains it, if any does."""

    def __init__(self, microphones: Floats, frequencies: Floats) -> None:
        offsets = microphones - microphones.mean(axis=0)
        self._azimuths = _azimuths(offsets)
        spacing = np.linalg.norm(offsets[:, None] - offsets, axis=-1)
        cycles_per_m = frequencies[:, None, None] / SPEED_OF_SOUND_M_S

        diffuse = np.sinc(2 * cycles_per_m * spacing)
        self._whiten = np.linalg.inv(
            np.linalg.cholesky(diffuse + SELF_NOISE * np.eye(len(offsets)))
        )

        azimuth, elevation = np.radians(np.meshgrid(self._azimuths, _elevations(offsets)))
        flat = np.cos(elevation)
        towards = np.stack([flat * np.cos(azimuth), flat * np.sin(azimuth), np.sin(elevation)])
        waves = self._whiten @ np.exp(
            2j * np.pi * cycles_per_m * (offsets @ towards.reshape(3, -1))
        )
        self._waves = (waves / np.linalg.norm(waves, axis=1, keepdims=True)).astype(np.complex64)

        # How well each wave fits noise, be it diffuse or each microphone's own.
        noise = self._whiten @ diffuse @ self._whiten.swapaxes(1, 2)
        noise /= np.trace(noise, axis1=1, axis2=2)[:, None, None]
        diffuse_fit = (self._waves.conj() * (noise @ self._waves)).sum(axis=1).real
        self._chance = np.maximum(diffuse_fit, 1 / len(offsets))

        self._covariance = np.zeros(diffuse.shape, np.complex64)
        self._echo: Floats = np.zeros(len(frequencies))
        self._weights = np.zeros(len(frequencies))
        self._weight_squared = 0.0

    def add(self, spectra: Spectra, clarity: Floats) -> None:
        """Count one frame of shape (channels, bins). `clarity` falls from 1 to 0 in noise."""
        heard = self._whiten @ spectra.T[:, :, None]
        powers = (np.abs(heard) ** 2).sum(axis=(1, 2)) + np.finfo(np.float32).tiny
        heard /= np.sqrt(powers)[:, None, None]
        # Judged after whitening, or the bins picked from diffuse noise would favour broadside.
        weights = clarity * np.maximum(1 - ECHO_MARGIN * self._echo / powers, 0)
        self._echo += (powers - self._echo) / ECHO_FRAMES
        self._covariance += weights[:, None, None] * heard * heard.conj().swapaxes(1, 2)
        self._weights += weights
        self._weight_squared += float(weights @ weights)

    def fade(self, kept: float) -> None:
        """Keep only a share of the evidence so far."""
        self._covariance *= kept
        self._weights *= kept
        self._weight_squared *= kept**2

    def azimuth_deg(self) -> float | None:
        """Give the azimuth, or None if no plane wave fits better than noise might."""
        total = self._weights.sum()
        if total < 1 or not len(self._azimuths):
            return None
        power = np.einsum("fmd,fmd->d", self._waves.conj(), self._covariance @ self._waves).real
        best = power.argmax()
        chance = self._weights @ self._chance[:, best] / total
        fit = (power[best] / total - chance) / (1 - chance)
        deviation = np.sqrt(self._weight_squared / self._waves.shape[1]) / total
        if fit < max(LEAST_FIT, LEAST_DEVIATIONS * deviation):
            return None
        return self._peak_deg(power.reshape(-1, len(self._azimuths))[best // len(self._azimuths)])

    def _peak_deg(self, fits: Floats) -> float:
        """Place the peak between grid steps, with a parabola."""
        best = int(fits.argmax())
        azimuth = float(self._azimuths[best])
        if len(fits) * STEP_DEG >= 360 or 0 < best < len(fits) - 1:  # noqa: PLR2004
            left, middle, right = fits.take([best - 1, best, best + 1], mode="wrap").tolist()
            azimuth += STEP_DEG / 2 * (right - left) / max(2 * middle - left - right, 1e-9)
        return (azimuth + 180) % 360 - 180


def _spanning_axes(offsets: Floats) -> Floats:
    """Give the axes along which the microphones are spread out, the longest first."""
    axes = np.linalg.svd(offsets, full_matrices=False)[2]
    return np.asarray(axes[np.ptp(offsets @ axes.T, axis=0) > THICKNESS_M])


def _azimuths(offsets: Floats) -> Floats:
    """List the azimuths that the array can tell apart: all, a line's front half, or none."""
    match _spanning_axes(offsets[:, :2]).tolist():
        case []:
            return np.empty(0)
        case [[x, y]]:
            # A line along x has no front, and reports its left.
            front = 90 - round(np.degrees(np.arctan2(-y, x)), 6) % 180
            return float(front) + np.arange(-90, 90 + STEP_DEG, STEP_DEG)
    return np.arange(-180, 180, STEP_DEG)


def _elevations(offsets: Floats) -> Floats:
    """List the elevations to try. A line tells none apart, and a level array not up from down."""
    if len(_spanning_axes(offsets)) <= 1:
        return np.zeros(1)
    return (
        np.arange(0.0, 61, 30) if np.ptp(offsets[:, 2]) < THICKNESS_M else np.arange(-45.0, 61, 15)
    )
