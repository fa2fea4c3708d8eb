"""Whatever a tab sends is carried out or refused, and the page goes on."""

import asyncio
import json

import aiohttp
import pytest
from graphs import PATIENCE_S
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from web.backstage import BOWL, backstage

from emotopet.sim.layout import as_things
from emotopet.sim.scenario import read_scenario
from emotopet.web.pacing import PIXELS, Pacing
from emotopet.web.page import MOST_MESSAGE_BYTES
from emotopet.web.player import ACTED, PLAIN

DEEDS = (
    *(*ACTED, *PLAIN, "say", "dangle", "place", "adopt", "travel", "choose", "teach", "rehome"),
    *("generations", "panel", "shape", "look", "orbit", "zoom", "grab", "drag", "drop", "turn"),
    *("remove", "save_layout", "load_layout", "delete_layout", "photo", "delete_photo"),
    *("record", "display", "model"),
)
WORDS = st.sampled_from(
    [
        *("sofa", "large_picture", BOWL.id, "room", "camera", "yard", "Beagle", "breeding"),
        *("", " ", "\0", "../x", "{[", "!!int x", "猫" * 99, "most_pets", "The room as it came"),
    ]
)
NUMBERS = st.sampled_from([0, 0.5, 1, -100, 100, 1e-320])
JUNK = st.sampled_from([None, True, -1000, 10**400, float("nan"), "\ud800", "a" * 2000, [0, 0], {}])
PAIRS = st.tuples(NUMBERS, NUMBERS)
FIELDS = {"what": WORDS, "name": WORDS, "at": PAIRS, "number": NUMBERS, "on": st.booleans()}
OTHERS = {"to": PAIRS, "character": WORDS, "size": st.sampled_from([(1, 10**5), (10**5, 1)])}
DETAILS = st.builds(
    dict.__or__,
    st.fixed_dictionaries(FIELDS, optional=OTHERS),
    st.dictionaries(st.sampled_from([*FIELDS, *OTHERS, "photo"]), JUNK, max_size=1),
)


async def talk(address, messages):
    """Give the answer to each message, and wait for pictures drawn after them all."""
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}/live") as line:

        async def hear():
            message = await line.receive(PATIENCE_S)
            if message.type is aiohttp.WSMsgType.BINARY:
                await line.send_str("seen")
                return None
            return json.loads(message.data)

        answers = []
        while await hear() is not None:
            pass
        for message in messages:
            await (line.send_bytes if isinstance(message, bytes) else line.send_str)(message)
            while not (told := await hear() or {}).keys() & {"done", "refusal"}:
                pass
            answers.append(told.get("refusal", ""))
        for _ in range(3):
            while await hear() is not None:
                pass
        return answers


@pytest.mark.parametrize("count", [5, pytest.param(150, marks=pytest.mark.long)])
def test_any_request_is_answered_and_the_pictures_go_on(tmp_path, count):
    @settings(max_examples=count, suppress_health_check=list(HealthCheck))
    @given(st.lists(DETAILS, min_size=2, max_size=3), st.permutations(DEEDS))
    def attempt(details, deeds):
        messages = [json.dumps({"do": deed} | each) for each in details for deed in deeds]
        answers = asyncio.run(talk(stage.address(), [*messages, "[" * 9999, b"\1" * 3]))
        assert not [each for each in answers if "The page cannot" in each]
        assert stage.problem() is None

    room = read_scenario("home")[1]
    with backstage(tmp_path, room=True) as stage:
        stage.tell(furniture=as_things(room, room.standing))
        attempt()


def test_a_message_that_is_too_long_closes_its_own_line_alone(tmp_path):
    async def hung_up(address):
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as line:
            await line.send_str(" " * (MOST_MESSAGE_BYTES + 1))
            async for _ in line:
                pass
            return line.closed

    with backstage(tmp_path) as stage:
        assert asyncio.run(hung_up(f"{stage.address()}/live"))
        assert asyncio.run(talk(stage.address(), ['{"do": "photo"}'])) == [""]


def test_the_picture_grows_no_larger_than_a_tab_shows_it():
    def pixels(shown):
        pacing = Pacing()
        pacing.fit(shown)
        for _ in range(1000):
            pacing.took(0.001)
        return pacing.size[0] * pacing.size[1]

    assert pixels((600, 400)) == pytest.approx(PIXELS[0], rel=0.03)
    assert pixels((4000, 2500)) == pytest.approx(PIXELS[-1], rel=0.03)
