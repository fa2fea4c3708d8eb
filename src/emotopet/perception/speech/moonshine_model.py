"""Fetches and runs the Moonshine tiny speech model, which predicts text one token at a time."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path
from scipy.special import log_softmax

from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.perception.speech.engine import SAMPLE_RATE_HZ

REPOSITORY = "onnx-community/moonshine-tiny-ONNX"
FILES = ("tokenizer.json", "onnx/encoder_model.onnx", "onnx/decoder_model_merged.onnx")
START, END = 1, 2


@dataclass(frozen=True, eq=False)
class Prediction:
    """The log-probability of each next token, a row for each text so far, and the model's state."""

    log_p: Floats
    state: dict[str, Floats]


class MoonshineModel:
    """The encoder and decoder, on one thread."""

    def __init__(self, folder: str) -> None:
        tokens, encoder, decoder = _in_folder(user_path(folder)) if folder else _from_hub()
        try:
            self.tokens: dict[str, int] = json.loads(tokens.read_bytes())["model"]["vocab"]
            self._encoder, self._decoder = _session(encoder), _session(decoder)
            self._past = {p.name: p.shape for p in self._decoder.get_inputs() if "past" in p.name}
            # A trial finds a wrong model now, and not at the first word.
            self.begin(np.zeros(SAMPLE_RATE_HZ))
        except Exception as error:  # onnxruntime's errors have no base class of their own.
            raise InputError(
                f"The speech model in {tokens.parent} is damaged ({error!s:.200}). "
                f"Delete it and download {REPOSITORY} again."
            ) from error

    def begin(self, voice: Floats) -> Prediction:
        """Predict the first token of an utterance."""
        (heard,) = self._encoder.run(None, {"input_values": voice[None].astype(np.float32)})
        empty = {n: np.zeros((1, s[1], 0, s[3]), np.float32) for n, s in self._past.items()}
        return self._decode([START], empty | {"encoder_hidden_states": heard}, cached=False)

    def extend(self, before: Prediction, rows: list[int], tokens: list[int]) -> Prediction:
        """Predict what follows when each of these rows is continued by its token."""
        # What concerns the audio is the same in every row, and is large, so it is seldom copied.
        state = {
            name: kept[rows] if ".decoder." in name or len(kept) < len(rows) else kept[: len(rows)]
            for name, kept in before.state.items()
        }
        return self._decode(tokens, state, cached=True)

    def _decode(self, tokens: list[int], state: dict[str, Any], *, cached: bool) -> Prediction:
        # What the decoder makes of the audio is worked out on the first step alone.
        changing = [name for name in self._past if ".decoder." in name or not cached]
        logits, *present = self._decoder.run(
            ["logits", *(name.replace("past_key_values", "present") for name in changing)],
            state
            | {"input_ids": np.array(tokens, np.int64)[:, None], "use_cache_branch": [cached]},
        )
        logits = logits[:, -1]
        if not cached:
            # Left to itself, the model takes many short words for silence.
            logits[:, END] = -np.inf
        log_p = log_softmax(logits, axis=1)
        return Prediction(log_p, state | dict(zip(changing, present, strict=True)))


def to_download(folder: str) -> str | None:
    """Name the model that loading this setting would download, if it would."""
    return None if folder or _is_cached() else REPOSITORY


def _session(path: Path) -> Any:  # noqa: ANN401
    # onnxruntime reports usage to its maker unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # noqa: PLC0415

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_cpu_mem_arena = False  # It would keep all that the longest utterance took.
    options.add_session_config_entry("session.disable_prepacking", "1")  # A copy of 40 MB.
    # Folding would make two more copies of the largest weights, only to transpose them. This level
    # fuses that step into the multiplication instead.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    return onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"], disabled_optimizers=["ConstantFolding"]
    )


def _in_folder(folder: Path) -> list[Path]:
    missing = [name for name in FILES if not os.path.isfile(folder / name)]  # noqa: PTH113
    if missing:
        raise InputError(
            f"speech_recognition.model is {folder}, which lacks {', '.join(missing)}. "
            f"Copy them there from {REPOSITORY}, or leave the setting empty to download them."
        )
    return [folder / name for name in FILES]


def _from_hub() -> list[Path]:
    # Every run after the first stays off the network, and is spared the hub's slow import.
    if not _is_cached():
        from huggingface_hub import hf_hub_download  # noqa: PLC0415

        try:
            for name in FILES:
                hf_hub_download(REPOSITORY, name, local_dir=_cache())
        except Exception as error:  # Its errors, its HTTP client's and the disk's share no base.
            raise InputError(
                f"Cannot download the speech model {REPOSITORY} ({type(error).__name__}). Start "
                "again with a network, or set speech_recognition.model to a folder with a copy."
            ) from error
    return [_cache() / name for name in FILES]


def _cache() -> Path:
    return user_cache_path("emotopet") / "moonshine-tiny"


def _is_cached() -> bool:
    return all((_cache() / name).is_file() for name in FILES)
