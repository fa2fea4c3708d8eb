from dataclasses import replace

import numpy as np
import pytest
import soundfile
from perception.acoustics import (
    KINECT,
    MONO,
    RATE,
    RESPEAKER,
    amid_noise,
    at_peak,
    chunks,
    clap,
    degrees_apart,
    in_room,
    listen,
    plane_wave,
    read,
    room_response,
    say,
    stream_to,
    towards,
)

from emotopet.model.errors import InputError
from emotopet.model.settings import SoundSettings
from emotopet.perception.sound.localizer import SoundLocalizer
from emotopet.sim.echoes import diffuse_noise

HEXAGON = np.array([[0, 0, 0], *(0.04 * towards(angle) for angle in range(0, 360, 60))])
TETRAHEDRON = 0.05 * np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
PAIR = np.array([[0, 0.1, 0], [0, -0.1, 0]])


def localizer(microphones=KINECT, **settings):
    return SoundLocalizer(SoundSettings(microphones=microphones.ravel().tolist(), **settings))


def startles(sounds):
    return [sound for sound in sounds if sound.startling]


def bearing(sounds):
    return np.median([sound.azimuth_deg for sound in sounds if sound.azimuth_deg is not None])


def hiss(seconds, dbfs):
    return np.random.default_rng(2).normal(0, 10 ** (dbfs / 20), round(seconds * RATE))


def clap_from(azimuth, microphones=KINECT, rate=RATE, elevation=0):
    heard = plane_wave(clap(rate), towards(azimuth, elevation), microphones, rate)
    return amid_noise(heard, rate=rate, before=0.5, after=0.3)


@pytest.mark.parametrize(
    ("microphones", "azimuth", "elevation"),
    [
        (KINECT, 50, 0),
        (KINECT, -71, 0),
        (PAIR, 20, 0),
        (RESPEAKER, 179, 20),
        (HEXAGON, -100, 40),
        (TETRAHEDRON, 130, -30),
    ],
)
def test_a_clap_startles_once_within_30_ms_and_is_located(microphones, azimuth, elevation):
    sounds = listen(localizer(microphones), clap_from(azimuth, microphones, elevation=elevation))
    assert startles(sounds) == sounds[:1]
    assert sounds[0].onset
    assert 0.5 < sounds[0].stamp_ns / 1e9 <= 0.53
    assert degrees_apart(sounds[0].azimuth_deg, azimuth) < 2


@pytest.mark.parametrize("rate", [8_000, 22_050, 44_100, 48_000])
def test_any_sample_rate_will_do(rate):
    (bang,) = startles(listen(localizer(), clap_from(-35, rate=rate), rate=rate))
    assert bang.azimuth_deg == pytest.approx(-35, abs=2)


@pytest.mark.parametrize("size", [7, 1024, 100_000])
def test_the_length_of_chunks_changes_nothing(size):
    assert listen(localizer(), clap_from(10), size=size) == listen(localizer(), clap_from(10))


@pytest.mark.parametrize("order", [1, -1])
def test_a_line_of_microphones_reports_a_sound_from_behind_in_front(order):
    microphones = KINECT[::order]
    sounds = listen(localizer(microphones), clap_from(140, microphones))
    assert bearing(sounds) == pytest.approx(40, abs=2)
    assert sounds[0].ambiguous


def test_a_ring_of_microphones_leaves_no_doubt_of_the_side():
    assert not listen(localizer(RESPEAKER), clap_from(140, RESPEAKER))[0].ambiguous


def test_echoes_lower_the_confidence():
    call = say("Kitty, come here")
    dry, echoing = (
        np.median([sound.confidence for sound in listen(localizer(), track)])
        for track in (in_room(call, room_response(20, rt60=rt60)) for rt60 in (0, 0.6))
    )
    assert 0 < echoing < 0.6 < dry <= 1


def test_mono_audio_gives_a_level_whatever_array_is_set():
    (bang,) = startles(listen(localizer(KINECT), clap_from(30, MONO)))
    assert (bang.azimuth_deg, bang.confidence) == (None, 0)
    assert -20 < bang.level_dbfs < -10


@pytest.mark.parametrize("microphones", [MONO, np.zeros((2, 3)), PAIR[:, [0, 2, 1]]])
def test_an_array_with_no_width_hears_the_bang_but_no_direction(microphones):
    (bang,) = startles(listen(localizer(microphones), clap_from(30, microphones)))
    assert bang.azimuth_deg is None


def test_a_lasting_sound_has_one_onset_then_ten_reports_a_second_at_its_level():
    sounds = listen(localizer(), amid_noise(plane_wave(hiss(2, -35), towards(-20))))
    assert [sound.onset for sound in sounds] == [True] + [False] * 20
    assert np.diff([sound.stamp_ns for sound in sounds]).min() >= 100_000_000
    assert [sound.level_dbfs for sound in sounds] == pytest.approx([-35] * 21, abs=1.5)
    assert bearing(sounds) == pytest.approx(-20, abs=1)


@pytest.mark.parametrize("offset", [0, 0.3])
@pytest.mark.parametrize("noise_dbfs", [-200, -60, -15])
def test_silence_and_steady_noise_are_not_sounds(noise_dbfs, offset):
    track = amid_noise(np.zeros((0, 4)), noise_dbfs=noise_dbfs) + offset
    assert listen(localizer(), track) == []


def test_a_fan_that_is_switched_on_fades_into_the_background():
    sounds = listen(localizer(), amid_noise(plane_wave(hiss(7, -35), towards(0)), after=0))
    assert 3 < sounds[-1].stamp_ns / 1e9 < 6.5


@pytest.mark.parametrize("microphones", [KINECT, RESPEAKER, HEXAGON, PAIR])
def test_noise_from_all_sides_has_no_direction(microphones):
    random = np.random.default_rng(0)
    heights = np.linspace(-1, 1, 200)
    spiral = zip(137.5 * np.arange(200), np.degrees(np.arcsin(heights)), strict=True)
    diffuse = sum(plane_wave(random.normal(size=RATE), towards(*d), microphones) for d in spiral)
    for noise in (diffuse, random.normal(size=diffuse.shape)):
        sounds = listen(localizer(microphones), amid_noise(at_peak(noise, -10)))
        assert {sound.azimuth_deg for sound in sounds} == {None}


@pytest.mark.parametrize("radius", [0.02, 0.04])
def test_a_compact_array_gives_no_direction_to_bursts_of_diffuse_noise(radius):
    ring = radius * np.array([[0, 0, 0], *(towards(azimuth) for azimuth in range(0, 360, 60))])
    for seed in range(8):
        noise = at_peak(diffuse_noise(ring, 2 * RATE, np.random.default_rng(seed)), -20)
        assert {sound.azimuth_deg for sound in listen(localizer(ring), amid_noise(noise))} == {None}


def test_a_voice_is_located_against_a_fan_from_the_other_side():
    voice = amid_noise(plane_wave(say("come here"), towards(45)))
    fan = plane_wave(hiss(len(voice) / RATE, -45), towards(-40))
    assert bearing(listen(localizer(), voice + fan)) == pytest.approx(45, abs=3)


def test_a_voice_is_located_across_a_room_with_echoes():
    call, errors = say("Kitty, come here"), []
    for azimuth in (-60, -30, 0, 30, 60):
        sounds = listen(localizer(), in_room(call, room_response(azimuth)))
        errors.append(abs(bearing(sounds) - azimuth))
    assert np.median(errors) < 5
    assert max(errors) < 15


def test_a_bang_in_the_middle_of_talk_has_its_own_direction():
    track = amid_noise(plane_wave(say("we were all talking quietly") / 2, towards(-40)))
    track[2 * RATE :][: len(clap())] += plane_wave(clap(), towards(55))
    (bang,) = startles(listen(localizer(), track))
    assert bang.azimuth_deg == pytest.approx(55, abs=3)


def test_a_startle_needs_both_loudness_and_suddenness():
    swell = hiss(1, -10) * np.logspace(-3, 0, RATE)
    tap = clap() / 10
    for mono in (swell, tap):
        sounds = listen(localizer(MONO), amid_noise(mono[:, None]))
        assert sounds
        assert not startles(sounds)
    assert not startles(listen(localizer(MONO), amid_noise(clap()[:, None], noise_dbfs=-20)))
    assert startles(listen(localizer(MONO, startle_peak=-30), amid_noise(tap[:, None])))


@pytest.mark.parametrize(("start_s", "rate"), [(500, RATE), (0, RATE), (11, 48_000)])
def test_hearing_goes_on_after_a_gap_a_rewind_or_a_new_rate(start_s, rate):
    ears = localizer()
    listen(ears, clap_from(60), start_s=10)
    (bang,) = startles(listen(ears, clap_from(-30, rate=rate), rate=rate, start_s=start_s))
    assert bang.azimuth_deg == pytest.approx(-30, abs=2)
    assert bang.stamp_ns / 1e9 == pytest.approx(start_s + 0.52, abs=0.02)


def test_a_lost_chunk_and_an_empty_one_just_before_a_clap_do_not_hide_it():
    stream, ears = chunks(clap_from(25)), localizer()
    stream[24] = replace(stream[24], samples=stream[24].samples[:0])
    assert len(startles(stream_to(ears, stream))) == 1


def test_audio_that_does_not_fit_the_array_names_the_setting():
    with pytest.raises(InputError, match=r"2 channel.*sound_localization\.microphones places 4"):
        listen(localizer(), np.zeros((320, 2)))


def test_real_bangs_startle_from_their_side(data):
    paths = sorted((data / "claps_bangs").glob("*.ogg"))
    assert len(paths) == 6
    for path in paths:
        track = amid_noise(plane_wave(at_peak(read(path), -3), towards(50)))
        assert bearing(startles(listen(localizer(), track))) == pytest.approx(50, abs=2)


def test_real_words_are_located_and_do_not_startle(data):
    for path in sorted((data / "speech_commands/stop").iterdir())[:10]:
        track = amid_noise(plane_wave(at_peak(read(path), -20), towards(-30)), after=0)
        sounds = listen(localizer(), track)
        assert not startles(sounds)
        assert bearing(sounds) == pytest.approx(-30, abs=2)


def test_a_real_respeaker_finds_its_speaker(data):
    track, _ = soundfile.read(min((data / "respeaker_usb/a180e20/150cm").iterdir()))
    sounds = listen(localizer(RESPEAKER), track)
    errors = [degrees_apart(s.azimuth_deg, 180) for s in sounds if s.azimuth_deg is not None]
    assert len(errors) > 0.8 * len(sounds)  # The rest are echoes.
    assert np.median(errors) < 3


def test_a_real_kinect_finds_its_speaker(data):
    track = np.column_stack([read(path) for path in sorted((data / "kinect_v1_cmu").glob("*.wav"))])
    assert bearing(listen(localizer(), track)) == pytest.approx(-15.15, abs=5)
