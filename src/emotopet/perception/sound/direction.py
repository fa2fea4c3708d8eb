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
# A plane wave fits with 1 and diffuse noise with 0, give or take a deviation that shrinks with
# more bins and microphones. Frames overlap, so the true deviation is larger than the one reckoned.
LEAST_FIT = 0.12
LEAST_DEVIATIONS = 6.0
# Close microphones hear low notes alike, and count as fewer: this many over the fit of noise.
DISTINCT_MICROPHONES = 1.5
BIN_STEP = 2  # The taper makes neighbouring bins much alike, so every other one will do.
# Past this many numbers in the steering table, more bins are skipped. A large array can spare them.
LARGEST_TABLE = 4_000_000
# Neighbouring directions are much alike, so a few patterns make up the table, all but this share.
LEFT_OUT = 1e-5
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
        self._bins = slice(None, None, max(math.ceil(entries / LARGEST_TABLE), BIN_STEP))
        cycles_per_m = frequencies[self._bins, None, None] / SOUND_M_PER_S

        spacing = np.linalg.norm(offsets[:, None] - offsets, axis=-1)
        diffuse = np.sinc(2 * cycles_per_m * spacing)
        whiten = np.linalg.inv(np.linalg.cholesky(diffuse + SELF_NOISE * np.eye(len(offsets))))
        self._whiten = whiten.astype(np.float32)

        flat = np.cos(elevation)
        towards = np.stack([flat * np.cos(azimuth), flat * np.sin(azimuth), np.sin(elevation)])
        waves = whiten @ np.exp(2j * np.pi * cycles_per_m * (offsets @ towards.reshape(3, -1)))
        waves = (waves / np.linalg.norm(waves, axis=1, keepdims=True)).astype(np.complex64)
        table = _real(waves[:, :, None] * waves[:, None].conj())
        flattened = table.reshape(diffuse.size, azimuth.size)
        strengths, patterns = np.linalg.eigh(flattened.T @ flattened)
        self._patterns = patterns[:, strengths > LEFT_OUT * strengths.max(initial=0)]
        self._table = self._patterns.T @ flattened.T

        # How well each wave fits noise, be it diffuse or each microphone's own.
        noise = whiten @ diffuse @ whiten.swapaxes(1, 2)
        noise /= np.trace(noise, axis1=1, axis2=2)[:, None, None]
        self._chance = np.maximum(np.einsum("fmn,fmnd->df", noise, table), 1 / len(offsets))

        self._waiting: list[Spectra] = []
        self._covariance = np.zeros(diffuse.shape, np.float32)
        self._echo = np.zeros((len(diffuse), 1), np.float32)
        self._weights = np.zeros(len(diffuse), np.float32)
        self._weight_squared = 0.0

    def add(self, spectra: Spectra) -> None:
        """Take one frame of shape (channels, bins)."""
        self._waiting.append(spectra[:, self._bins])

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
        microphones = min(self._whiten.shape[1], DISTINCT_MICROPHONES / chance)
        deviation = math.sqrt(self._weight_squared / (microphones**2 - 1)) / total
        if fit < max(LEAST_FIT, LEAST_DEVIATIONS * deviation):
            return None
        ring = power.reshape(-1, len(self._azimuths))[best // len(self._azimuths)]
        return Direction(self._peak_deg(ring), min(fit, 1.0))

    def _weigh(self, noise: Floats) -> None:
        """Count the frames that are waiting, all at once."""
        if not self._waiting:
            return
        spectra = np.array(self._waiting, np.complex64)
        self._waiting = []
        masked = power_ratio(NOISE_MARGIN_DB) * len(spectra[0]) * noise[self._bins, None]
        spectra = np.ascontiguousarray(spectra.T)
        clarity = np.maximum(1 - masked / _powers(spectra), 0)

        # The whitening is real, and so is quicker on real and imaginary parts side by side.
        heard = (self._whiten @ spectra.view(np.float32)).view(np.complex64)
        powers = _powers(heard)
        echoes = np.concatenate([self._echo, powers], axis=1) @ _running_mean(powers.shape[1])
        echoes, self._echo = echoes[:, :-1], echoes[:, -1:]
        # Judged after whitening, or the bins picked from diffuse noise would favour broadside.
        weights = (clarity * np.maximum(1 - ECHO_MARGIN * echoes / powers, 0)).astype(np.float32)
        heard *= np.sqrt(weights / powers)[:, None]
        self._covariance += _real(heard @ heard.conj().swapaxes(1, 2))
        self._weights += weights.sum(axis=1)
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
    ages = np.arange(count + 1) - np.arange(count + 1)[:, None]
    shares: Floats = np.triu((1 - 1 / ECHO_FRAMES) ** np.abs(ages)).astype(np.float32)
    shares[1:] /= ECHO_FRAMES
    return shares


def _powers(spectra: Spectra) -> Floats:
    """Sum (bins, channels, frames) over its channels."""
    parts = spectra.view(np.float32)
    squares = np.einsum("fmt,fmt->ft", parts, parts)
    return np.asarray(squares[:, ::2] + squares[:, 1::2] + _TINY)


def _real(hermitian: Spectra) -> Floats:
    """Give real matrices with the same inner products."""
    return np.asarray(hermitian.real + hermitian.imag)
