"""Answers `measure encoder` with the reference libraries, on one thread: a JSON request a line, and a JSON reply a line."""

import json
import sys
import time
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Callable

import numpy
import onnxruntime
import torch
import transformers
from huggingface_hub import hf_hub_download
from tokenizers import Encoding, Tokenizer

ONNX_MODEL, ONNX_COMMIT = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"

Batch = dict[str, numpy.ndarray]


@cache
def tokenizer(folder: str) -> Tokenizer:
    loaded = Tokenizer.from_file(str(Path(folder, "tokenizer.json")))
    loaded.no_padding()
    loaded.no_truncation()
    return loaded


def padded(encodings: list[Encoding]) -> Batch:
    length = max(map(len, encodings))
    for encoding in encodings:
        encoding.pad(length)
    fields = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
    return {name: numpy.array([getattr(each, field) for each in encodings], numpy.int64) for name, field in fields.items()}


def pooled(states: numpy.ndarray, batch: Batch) -> numpy.ndarray:
    sums = (states * batch["attention_mask"][:, :, None].astype(numpy.float32)).sum(axis=1)
    return sums / numpy.linalg.norm(sums, axis=1, keepdims=True)


@cache
def pytorch(folder: str) -> Callable[[Batch], numpy.ndarray]:
    """Gives unit vectors, the logit of a ranker, or the probabilities of entailment, neutral and contradiction."""
    classifies = transformers.AutoConfig.from_pretrained(folder).architectures[0].endswith("Classification")
    kind = transformers.AutoModelForSequenceClassification if classifies else transformers.AutoModel
    model = kind.from_pretrained(folder, dtype=torch.float32).eval()

    @torch.inference_mode()
    def run(batch: Batch) -> numpy.ndarray:
        output = model(**{name: torch.from_numpy(values) for name, values in batch.items()})
        if not classifies:
            return pooled(output.last_hidden_state.numpy(), batch)
        if model.config.num_labels == 1:
            return output.logits.numpy()
        order = [model.config.label2id[label] for label in ("entailment", "neutral", "contradiction")]
        return output.logits.softmax(dim=1)[:, order].numpy()

    return run


@cache
def onnx(file: str) -> Callable[[Batch], numpy.ndarray]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(ONNX_MODEL, file, revision=ONNX_COMMIT), options)
    return lambda batch: pooled(session.run(None, batch)[0], batch)


torch.set_num_threads(1)
transformers.logging.disable_progress_bar()
for line in sys.stdin.buffer:
    request = json.loads(line)
    match request["library"]:
        case "versions":
            libraries = {"tokenizers": version("tokenizers"), "transformers": transformers.__version__}
            libraries |= {"PyTorch": torch.__version__, "ONNX Runtime": onnxruntime.__version__}
            reply = {"versions": ", ".join(f"{name} {number}" for name, number in libraries.items())}
        case "tokenizers":
            encode = tokenizer(request["model"]).encode
            reply = {"ids": [encode(text, add_special_tokens=False).ids for text in request["texts"]]}
        case library:
            run = pytorch(request["model"]) if library == "pytorch" else onnx(request["file"])
            inputs = request["texts"] or [(pair["Premise"], pair["Hypothesis"]) for pair in request["pairs"]]
            batch = padded(tokenizer(request["model"]).encode_batch(inputs))
            start = time.process_time()
            outputs = run(batch)
            reply = {"seconds": time.process_time() - start, "outputs": outputs.tolist()}
    print(json.dumps(reply), flush=True)
