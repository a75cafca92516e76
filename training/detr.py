"""DETR's boxes for the photos in which people have not boxed COCO's 80 kinds of thing."""

import json
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from torch.nn.utils import fuse_conv_bn_weights
from tqdm import tqdm

from training.photos import TrainingPhoto

MODEL, REVISION = "facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
LONG_SIDE = 512
FAINTEST = 0.5
MEAN, DEVIATION = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])

Found = tuple[str, float, list[float]]  # DETR's name for it, its confidence, and x0, y0, x1, y1


def detr_boxes(photos: list[TrainingPhoto], folder: Path) -> list[list[Found]]:
    """They are kept in `folder`."""
    folder /= "detr"
    folder.mkdir(parents=True, exist_ok=True)
    paths = {photo: folder / f"{photo.name}.json" for photo in photos}
    if missing := [photo for photo in photos if not paths[photo].exists()]:
        network = _load()
        for photo in tqdm(missing, "DETR"):
            paths[photo].write_text(json.dumps(_detect(network, photo.open())))
    return [json.loads(paths[photo].read_text()) for photo in photos]


def _detect(network: Any, photo: Image.Image) -> list[Found]:
    # Few sizes, because PyTorch prepares its kernels anew for each.
    width, height = (max(64, 64 * round(LONG_SIDE * side / max(photo.size) / 64)) for side in photo.size)
    pixels = torch.frombuffer(bytearray(photo.resize((width, height)).tobytes()), dtype=torch.uint8)
    pixels = (pixels.reshape(1, height, width, 3) / 255 - MEAN) / DEVIATION
    with torch.inference_mode():
        answer = network(pixels.permute(0, 3, 1, 2).bfloat16())
    confidences, labels = answer.logits[0].float().softmax(-1)[:, :-1].max(-1)
    centres, sizes = answer.pred_boxes[0].float().split(2, dim=-1)
    edges = torch.cat([centres - sizes / 2, centres + sizes / 2], dim=-1).clip(0, 1)
    found = zip(labels.tolist(), confidences.tolist(), edges.tolist(), strict=True)
    return [(network.config.id2label[label], sure, box) for label, sure, box in found if sure >= FAINTEST]


def _load() -> Any:
    """With Transformers' own ResNet, since the published one needs timm and torchvision."""
    from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

    config = DetrConfig.from_pretrained(MODEL, revision=REVISION)
    config.backbone_config = ResNetConfig(out_features=["stage4"])
    network, report = DetrForObjectDetection.from_pretrained(
        MODEL, revision=REVISION, config=config, key_mapping=_resnet_names(), output_loading_info=True
    )
    assert not report["missing_keys"], report
    for layer in list(network.modules()):
        if hasattr(layer, "normalization"):  # folding it into the convolution halves the time
            norm, convolution = layer.normalization, layer.convolution
            convolution.weight, convolution.bias = fuse_conv_bn_weights(
                convolution.weight, None, norm.running_mean, norm.running_var, 1e-5, norm.weight, norm.bias
            )
            layer.normalization = torch.nn.Identity()
    return network.eval().to(torch.bfloat16, memory_format=torch.channels_last)


def _resnet_names() -> dict[str, str]:
    names = {r"model\.conv1\.": "model.embedder.embedder.convolution."}
    names[r"model\.bn1\."] = "model.embedder.embedder.normalization."
    parts = {r"downsample\.0": "shortcut.convolution", r"downsample\.1": "shortcut.normalization"}
    for step in range(3):
        parts[f"conv{step + 1}"] = f"layer.{step}.convolution"
        parts[f"bn{step + 1}"] = f"layer.{step}.normalization"
    for stage, depth in enumerate([3, 4, 6, 3]):
        for block in range(depth):
            for old, new in parts.items():
                names[rf"layer{stage + 1}\.{block}\.{old}\."] = (
                    f"encoder.stages.{stage}.layers.{block}.{new}."
                )
    return names
