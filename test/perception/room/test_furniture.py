from dataclasses import replace

import numpy as np
import pytest
from recordings import living_room
from rooms import aimed, depth_of, person_at
from visits import LOUNGE, SHELL, SOFA, TABLE, Visit, chest_at

from emotopet.model.errors import InputError
from emotopet.model.furniture import Naming

WITHOUT_CHEST = (*SHELL, *SOFA, *TABLE)
KNOCKED = aimed((0.05, -0.04, 1.5), heading=7, pitch=30, roll=2)


@pytest.fixture
def visit():
    visit = Visit().see()
    visit.stage.name(Naming(visit.piece_at(2.2, 0.6).id, " toy \t chest "))
    return visit


def names(visit):
    return {piece.id: piece.name for piece in visit.furniture}


def test_each_piece_has_its_own_box_and_the_walls_have_none(visit):
    assert len(visit.furniture) == 3
    assert visit.piece_at(2.2, 0.6).size == pytest.approx((0.5, 0.4, 0.35), abs=0.06)
    assert visit.piece_at(2.5, -0.75).size == pytest.approx((0.7, 0.6, 0.7), abs=0.06)
    sofa = visit.piece_at(3.55, 0.6)
    assert sofa.size == pytest.approx((1.6, 0.7, 0.72), abs=0.12)
    assert abs(np.sin(sofa.heading)) > 0.99


def test_a_still_room_is_told_of_once(visit):
    assert visit.stage.new_furniture() == visit.furniture
    assert visit.see(seconds=3).stage.new_furniture() is None


@pytest.mark.parametrize("to", [(2.25, 0.45), (1.6, -0.2), (2.98, 0.9)])
def test_a_moved_piece_keeps_its_id_and_name(visit, to):
    before = names(visit)
    visit.see((*WITHOUT_CHEST, chest_at(*to)), seconds=2.5)
    assert names(visit) == before
    chest = visit.piece_at(*to)
    assert (chest.name, chest.position[:2]) == ("toy chest", pytest.approx(to, abs=0.06))


def test_a_piece_that_is_taken_away_is_known_when_it_comes_back_and_another_is_not(visit):
    stool = ((1.6, -0.3, 0), (1.9, 0, 0.6))
    assert len(visit.see(WITHOUT_CHEST).furniture) == 2
    stranger = visit.see((*WITHOUT_CHEST, stool), seconds=2.5).piece_at(1.75, -0.15)
    assert (stranger.id, stranger.name) == (4, "")
    visit.see((*WITHOUT_CHEST, stool, chest_at(2.0, 0.8)), seconds=2.5)
    assert visit.piece_at(2.0, 0.8).name == "toy chest"


def test_a_hidden_piece_stays_and_a_passer_by_is_no_piece(visit):
    before = visit.furniture
    for y in np.linspace(0.5, -0.5, 30):
        visit.see((*LOUNGE, person_at(1.4, y)), seconds=0.1)
        assert visit.furniture == before


def test_somebody_who_sat_still_stops_being_a_piece_once_known_for_a_person():
    sitter = (1.5, -0.2, 0), (1.8, 0.2, 0.9)
    visit = Visit().see((*SHELL, sitter))
    assert len(visit.furniture) == 1
    for _ in range(12):
        visit.ticks += 1
        frame = depth_of(*SHELL, sitter, stamp_ns=visit.ticks)
        visit.show(frame, people=depth_of(sitter).depth > 0)
    assert visit.furniture == ()


def test_a_parcel_on_the_table_is_a_part_of_the_table(visit):
    before = names(visit)
    assert names(visit.see((*LOUNGE, ((2.3, -0.9, 0.7), (2.6, -0.6, 0.9))), seconds=2.5)) == before


def test_ids_and_names_outlast_a_bump_and_a_restart(visit):
    before = names(visit)
    assert names(visit.see(camera=KNOCKED, seconds=3)) == before
    later = Visit(visit.stage.memory).see((*WITHOUT_CHEST, chest_at(1.7, 0)), seconds=2.5)
    assert names(later) == before
    assert later.piece_at(1.7, 0).name == "toy chest"


@pytest.mark.parametrize(
    ("naming", "cause"),
    [(Naming(9, "bed"), "id 9. Choose from: 1, 2, 3"), (Naming(1, "x" * 41), "up to 40")],
)
def test_a_bad_naming_is_refused(visit, naming, cause):
    with pytest.raises(InputError, match=cause):
        visit.stage.name(naming)


def test_a_real_living_room_has_a_sofa_and_a_table(data):
    visit, frame = Visit(), living_room(data)
    for tick in range(15):
        visit.ticks = tick
        visit.show(replace(frame, stamp_ns=tick))
    table, sofa = sorted(piece.size for piece in visit.furniture)
    assert table[0] < 1.1
    assert sofa[0] > 2
    assert table[2] < 0.65 < sofa[2] < 1
