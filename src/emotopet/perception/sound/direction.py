"""Finds a sound's azimuth by steered response power, with the room's diffuse field whitened out.

Plain SRP-PHAT takes reverberation to differ from one microphone to the next. Close microphones
hear much the same, which pulls the answer to broadside and gives diffuse noise a direction.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import SOUND_M_PER_S
from emotopet.perception.sound.frames import Spectra, power_ratio
from emotopet.perception.sound.geometry import STEP_DEG, Geometry, wrapped

# The microphones' own noise and mismatch, as a share of the diffuse field's power.
SELF_NOISE = 0.1
# A bin counts by how far it stands over the noise, and by how far it has risen over its recent
# mean: that sound came ahead of its echoes.
NOISE_MARGIN_DB = 6.0
ECHO_FRAMES = 5
ECHO_MARGIN = 3.0
# A plane wave fits with 1 and diffuse noise with 0, give or take 1 / sqrt(bins heard).
LEAST_FIT = 0.12
LEAST_DEVIATIONS = 4.0
# Past this many numbers in the steering table, bins are skipped. A large array can spare them.
LARGEST_TABLE = 4_000_000
# Neighbouring directions are much alike, so a few patterns make up the table, all but this share.
LEFT_OUT = 1e-5
# Turns each entry of a Hermitian matrix into the sum of its two parts, which keeps inner products.
_SUMMING = np.complex64(1 + 1j)
_TINY = np.float32(1e-30)


@dataclass(frozen=True)
class Direction:
    """An azimuth, and how much of the sound came from there: from 0, none, to 1, all."""

    azimuth_deg: float
    confidence: float


class DirectionFinder:
    """Gathers evidence from spectra, and says which azimuth explains it, if any does."""

    def __init__(self, geometry: Geometry, frequencies: Floats) -> None:
        offsets, self._azimuths = geometry.offsets, geometry.azimuths_deg
        azimuth, elevation = np.radians(np.meshgrid(self._azimuths, geometry.elevations_deg))
        entries = len(frequencies) * len(offsets) ** 2 * azimuth.size
        self._bins = slice(None, None, max(math.ceil(entries / LARGEST_TABLE), 1))
        cycles_per_m = frequencies[self._bins, None, None] / SOUND_M_PER_S

        spacing = np.linalg.norm(offsets[:, None] - offsets, axis=-1)
        diffuse = np.sinc(2 * cycles_per_m * spacing)
        whiten = np.linalg.inv(np.linalg.cholesky(diffuse + SELF_NOISE * np.eye(len(offsets))))
        self._whiten = whiten.T.swapaxes(0, 1).repeat(2, axis=2).astype(np.float32, order="C")

        flat = np.cos(elevation)
        towards = np.stack([flat * np.cos(azimuth), flat * np.sin(azimuth), np.sin(elevation)])
        waves = whiten @ np.exp(2j * np.pi * cycles_per_m * (offsets @ towards.reshape(3, -1)))
        waves = (waves / np.linalg.norm(waves, axis=1, keepdims=True)).astype(np.complex64)
        table = np.einsum("fmd,fnd->mnfd", waves, (waves * _SUMMING).conj()).real
        flattened = table.reshape(diffuse.size, azimuth.size)
        strengths, patterns = np.linalg.eigh(flattened.T @ flattened)
        self._patterns = patterns[:, strengths > LEFT_OUT * strengths.max(initial=0)]
        self._table = self._patterns.T @ flattened.T

        # How well each wave fits noise, be it diffuse or each microphone's own.
        noise = whiten @ diffuse @ whiten.swapaxes(1, 2)
        noise /= np.trace(noise, axis1=1, axis2=2)[:, None, None]
        self._chance = np.maximum(np.einsum("fmn,mnfd->df", noise, table), 1 / len(offsets))

        self._waiting: list[Spectra] = []
        self._covariance = np.zeros(table.shape[:3], np.float32)
        self._echo = np.zeros((1, len(diffuse)), np.float32)
        self._weights = np.zeros(len(diffuse), np.float32)
        self._weight_squared = 0.0

    def add(self, spectra: Spectra) -> None:
        """Take one frame of shape (channels, bins)."""
        self._waiting.append(spectra)

    def fade(self, kept: float) -> None:
        """Keep only a share of the evidence so far."""
        self._covariance *= kept
        self._weights *= kept
        self._weight_squared *= kept**2

    def restart(self, noise: Floats) -> None:
        """Forget the evidence, but not the echoes that it has left."""
        self._weigh(noise)
        self.fade(0)

    def direction(self, noise: Floats) -> Direction | None:
        """Give None if no plane wave fits better than noise might. `noise` is each bin's power."""
        self._weigh(noise)
        total = float(self._weights.sum())
        if total < 1 or not len(self._azimuths):
            return None
        power = self._patterns @ (self._table @ self._covariance.ravel())
        best = int(power.argmax())
        chance = float(self._weights @ self._chance[best]) / total
        fit = (float(power[best]) / total - chance) / (1 - chance)
        deviation = math.sqrt(self._weight_squared / len(self._whiten)) / total
        if fit < max(LEAST_FIT, LEAST_DEVIATIONS * deviation):
            return None
        ring = power.reshape(-1, len(self._azimuths))[best // len(self._azimuths)]
        return Direction(self._peak_deg(ring), min(fit, 1.0))

    def _weigh(self, noise: Floats) -> None:
        """Count the frames that are waiting, all at once."""
        if not self._waiting:
            return
        spectra = np.array(self._waiting, np.complex64)[..., self._bins]
        self._waiting = []
        masked = power_ratio(NOISE_MARGIN_DB) * spectra.shape[1] * noise[self._bins]
        # Real arithmetic is the quicker, so each number is its two parts side by side.
        parts = np.ascontiguousarray(spectra).view(np.float32)
        clarity = np.maximum(1 - masked.astype(np.float32) / _powers(parts), 0)

        parts = np.einsum("mnf,tnf->tmf", self._whiten, parts, order="C")
        powers = _powers(parts)
        echoes = _running_mean(len(powers)) @ np.concatenate([self._echo, powers])
        self._echo = echoes[-1:]
        # Judged after whitening, or the bins picked from diffuse noise would favour broadside.
        weights = clarity * np.maximum(1 - ECHO_MARGIN * echoes[:-1] / powers, 0)
        turned = parts.view(np.complex64) * (weights / powers * _SUMMING)[:, None]
        products = np.einsum("tmf,tnf->mnf", parts, turned.view(np.float32))
        self._covariance += products[..., ::2] + products[..., 1::2]
        self._weights += weights.sum(axis=0)
        self._weight_squared += float(np.vdot(weights, weights))

    def _peak_deg(self, fits: Floats) -> float:
        """Place the peak between grid steps, with a parabola."""
        best = int(fits.argmax())
        azimuth = float(self._azimuths[best])
        if len(fits) * STEP_DEG >= 360 or 0 < best < len(fits) - 1:  # noqa: PLR2004
            left, middle, right = fits.take([best - 1, best, best + 1], mode="wrap").tolist()
            azimuth += STEP_DEG / 2 * (right - left) / max(2 * middle - left - right, 1e-9)
        return wrapped(azimuth)


@cache
def _running_mean(count: int) -> Floats:
    """Give the matrix from a mean and the next values, to that mean and the mean after each."""
    ages = np.arange(count + 1)[:, None] - np.arange(count + 1)
    shares = np.tril((1 - 1 / ECHO_FRAMES) ** np.abs(ages)).astype(np.float32)
    shares[:, 1:] /= ECHO_FRAMES
    return np.asarray(shares)


def _powers(parts: Floats) -> Floats:
    """Sum (frames, channels, bins' parts) into (frames, bins)."""
    squares = np.einsum("tmf,tmf->tf", parts, parts)
    return np.asarray(squares[:, ::2] + squares[:, 1::2] + _TINY)
