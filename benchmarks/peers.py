"""What a user would write without artlineage, and our side of the races that have no command of their own.

`python benchmarks/peers.py JOB ARGUMENT...` runs one in a fresh process.
"""

import os
import sys
from pathlib import Path

import numpy as np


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


def collection(file: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    with np.load(file) as arrays:
        sizes = arrays["sizes"]
        return arrays["vectors"], sizes, np.cumsum(sizes) - sizes


def medians(file: str, out: str, nearest_in) -> None:
    """One candidate at a time: every painting's distance to their nearest work, then each artist's median."""
    vectors, _, starts = collection(file)
    columns = np.array([nearest_in(own, vectors) for own in np.split(vectors, starts[1:])], np.float32)
    np.save(out, [np.median(own, axis=1) for own in np.split(columns, starts[1:], axis=1)])


def numpy_distances(file: str, out: str) -> None:
    medians(file, out, lambda own, vectors: np.sqrt(np.maximum(2 - 2 * (own @ vectors.T).max(axis=0), 0)))


def faiss_distances(file: str, out: str) -> None:
    import faiss

    def nearest_in(own, vectors):
        return np.sqrt(np.maximum(2 - 2 * faiss.knn(vectors, own, 1, faiss.METRIC_INNER_PRODUCT)[0][:, 0], 0))

    medians(file, out, nearest_in)


def sklearn_distances(file: str, out: str) -> None:
    from sklearn.metrics import pairwise_distances_argmin_min

    medians(file, out, lambda own, vectors: pairwise_distances_argmin_min(vectors, own)[1])


def isomap_distances(file: str, out: str) -> None:
    """Isomap's own steps to its distances, without the embedding that it would go on to compute."""
    from scipy.sparse.csgraph import shortest_path
    from sklearn.neighbors import kneighbors_graph

    vectors, _, starts = collection(file)
    geodesics = shortest_path(kneighbors_graph(vectors, 10, mode="distance", n_jobs=-1), directed=False)
    nearest = np.minimum.reduceat(geodesics, starts, axis=1)
    np.save(out, [np.median(own, axis=0) for own in np.split(nearest, starts[1:])])


def our_distances(file: str, out: str, manifold: str = "") -> None:
    from artlineage.model.measures import PercentileDistance
    from artlineage.model.sets import Sets
    from artlineage.model.spaces import Euclidean, Manifold

    vectors, sizes, _ = collection(file)
    space = Manifold(vectors, 10) if manifold else Euclidean(vectors)
    np.save(out, PercentileDistance(space, 50).among(Sets(np.arange(len(vectors)), sizes)))


def plain_writes(file: str, workspace: str) -> None:
    sys.modules["neo4j._rust"] = None  # The driver then falls back on its pure-Python packing.
    from artlineage.graph.database import connect
    from artlineage.store import Store

    vectors, sizes, _ = collection(file)
    owners = np.repeat(np.arange(len(sizes)), sizes).tolist()
    with connect(Store(Path(workspace), None).address(), write=True) as session:
        session.run("CREATE CONSTRAINT IF NOT EXISTS FOR (a:Artist) REQUIRE a.id IS UNIQUE").consume()
        session.run("CREATE CONSTRAINT IF NOT EXISTS FOR (p:Painting) REQUIRE p.id IS UNIQUE").consume()
        session.run("UNWIND range(0, $last) AS id CREATE (:Artist {id: id})", last=len(sizes) - 1).consume()
        for start in range(0, len(vectors), 1000):
            rows = [
                {"id": f"p{at}", "image": f"{at}.jpg", "artist": owners[at], "embedding": vectors[at].tolist()}
                for at in range(start, min(start + 1000, len(vectors)))
            ]
            session.run(
                """UNWIND $rows AS row MATCH (a:Artist {id: row.artist})
                CREATE (a)-[:PAINTED]->(:Painting {id: row.id, image: row.image, embedding: row.embedding})""",
                rows=rows,
            ).consume()


def our_writes(file: str, workspace: str) -> None:
    from artlineage.graph.write_holdings import write_holdings, write_ledger, write_vectors
    from artlineage.model.holdings import Holdings, Painting, Person
    from artlineage.model.periods import Life
    from artlineage.store import Store

    vectors, sizes, _ = collection(file)
    people = [Person(f"a{number}", f"a{number}", Life()) for number in range(len(sizes))]
    paintings = [
        Painting(f"p{at}", f"v{at}", f"{at}.jpg", *[None] * 6, {f"a{owner}": "artist"}, [], True, None, {})
        for at, owner in enumerate(np.repeat(np.arange(len(sizes)), sizes))
    ]
    with Store(Path(workspace), None).writing() as sync:
        write_holdings(sync, holdings := Holdings(people, paintings, {}, [], {}))
        write_ledger(sync, b"", "given:512", 512, holdings)
        write_vectors(sync, paintings, {f"v{at}": vector for at, vector in enumerate(vectors)})


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
