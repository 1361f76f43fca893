"""Time artlineage beside what a user would otherwise write, in one run, on the same inputs and weights.

    python benchmarks/speed.py SCANS

SCANS is a folder with one subfolder of JPEG files per artist. Each contestant is a fresh process, timed from its start.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ARTLINEAGE = [sys.executable, "-m", "artlineage"]


def open_clip_loop(folder: str, out: str) -> None:
    import open_clip
    import torch
    from torchvision.datasets import ImageFolder

    model, _, transform = open_clip.create_model_and_transforms("ViT-B-32-quickgelu", "openai")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    images = ImageFolder(folder, transform)
    batches = torch.utils.data.DataLoader(images, batch_size=64, num_workers=min(os.cpu_count() or 1, 16))
    model.eval().to(device)
    with torch.inference_mode(), torch.autocast(device, enabled=device == "cuda"):
        vectors = torch.cat([model.encode_image(batch.to(device), normalize=True) for batch, _ in batches])
    names = [Path(path).relative_to(folder).as_posix() for path, _ in images.samples]
    np.savez(out, image=names, vector=vectors.float().cpu().numpy())


def synthetic(paintings: int, artists: int) -> tuple[np.ndarray, np.ndarray]:
    """Unit vectors, and how many belong to each artist: a few have very many."""
    rng = np.random.default_rng(0)
    shares = rng.lognormal(0, 1.3, artists)
    sizes = np.sort(1 + rng.multinomial(paintings - artists, shares / shares.sum()))
    vectors = rng.standard_normal((paintings, 512), np.float32)
    vectors += np.repeat(rng.standard_normal((artists, 512), np.float32), sizes, axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), sizes


def numpy_distances(paintings: str, artists: str, out: str) -> None:
    vectors, sizes = synthetic(int(paintings), int(artists))
    starts = np.cumsum(sizes) - sizes
    nearest = (np.maximum.reduceat(own @ vectors.T, starts, axis=1) for own in np.split(vectors, starts[1:]))
    np.save(out, [np.median(np.sqrt(np.maximum(2 - 2 * cosines, 0)), axis=0) for cosines in nearest])


def our_distances(paintings: str, artists: str, out: str) -> None:
    from artlineage.model.measures import PercentileDistance
    from artlineage.model.sets import Sets
    from artlineage.model.spaces import Euclidean

    vectors, sizes = synthetic(int(paintings), int(artists))
    sets = Sets(np.arange(len(vectors)), sizes)
    np.save(out, PercentileDistance(Euclidean(vectors), 50).between(sets, sets))


def timed(*command: object) -> tuple[float, float]:
    """Seconds, and the peak memory of the largest process in GB."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def report(work: str, peer: tuple[float, float], ours: tuple[float, float], agreement: str) -> None:
    times = f"peer {peer[0]:.1f} s, {peer[1]:.1f} GB; ours {ours[0]:.1f} s, {ours[1]:.1f} GB"
    print(f"{work}: {times}; ratio {peer[0] / ours[0]:.1f}; {agreement}", flush=True)


def race_embedding(scans: Path, copies: int, scratch: Path) -> None:
    folder = scratch / f"scans-{copies}"
    for copy in range(copies):
        for path in scans.glob("*/*.jpg"):
            (folder / path.parent.name).mkdir(parents=True, exist_ok=True)
            # Bytes after a JPEG's end change its hash, so that no copy comes from the cache.
            (folder / path.parent.name / f"{copy}-{path.name}").write_bytes(path.read_bytes() + bytes(copy))
    peer = timed(sys.executable, __file__, "open_clip_loop", folder, scratch / "peer.npz")
    ours = timed(*ARTLINEAGE, "embed", folder, scratch / "ours.npz", "--workspace", folder / ".workspace")
    theirs, mine = (
        dict(zip(z["image"], z["vector"], strict=True)) for z in map(np.load, sorted(scratch.glob("*.npz")))
    )
    cosines = np.array([theirs[name] @ mine[name] for name in theirs])
    report(f"embed {len(cosines):,} scans", peer, ours, f"cosine mean {cosines.mean():.4f}, least {cosines.min():.4f}")
    shutil.rmtree(folder)


def race_distances(paintings: int, artists: int, scratch: Path) -> None:
    jobs = ("numpy_distances", "our_distances")
    peer, ours = (timed(sys.executable, __file__, job, paintings, artists, scratch / job) for job in jobs)
    theirs, mine = (np.load(scratch / f"{job}.npy") for job in jobs)
    np.fill_diagonal(theirs, mine.diagonal())
    report(f"distances, {paintings:,} by {artists:,}", peer, ours, f"largest difference {abs(theirs - mine).max():.1e}")


def main() -> None:
    jobs = {job.__name__: job for job in (open_clip_loop, numpy_distances, our_distances)}
    if sys.argv[1:2] and sys.argv[1] in jobs:
        return jobs[sys.argv[1]](*sys.argv[2:])
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scans", type=Path)
    parser.add_argument("--copies", type=int, default=16)
    parser.add_argument("--paintings", type=int, default=50_000)
    parser.add_argument("--artists", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for copies in (1, arguments.copies):
            race_embedding(arguments.scans, copies, Path(scratch))
        race_distances(arguments.paintings, arguments.artists, Path(scratch))
    return None


if __name__ == "__main__":
    main()
