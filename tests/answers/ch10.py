"""Right answers to chapter 10, written unlike the references."""

import math
from itertools import product

import numpy as np
from sklearn.decomposition import KernelPCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import LeaveOneGroupOut
from sklearn.svm import SVC

import course_lib
from course_lib import kernels


def centre_in_place(K):
    K -= K.mean(axis=0)
    K -= K.mean(axis=1)[:, None]
    return K


def centre_by_projection(K):
    H = np.eye(len(K)) - 1 / len(K)
    return (H @ K @ H).tolist()


def coordinates_by_svd(K, count):
    U, s, _ = np.linalg.svd(course_lib.centre_gram(K))
    return -(U * s**0.5)[:, :count]


def coordinates_by_eig(K, count):
    centred = centre_in_place(K)
    values, vectors = np.linalg.eig(centred)
    order = np.argsort(-values.real)[:count]
    return (centred @ vectors[:, order] / np.sqrt(values[order])).real


def distances_in_loops(K, labels, clusters):
    def distance(i, c):
        S = [j for j, label in enumerate(labels) if label == c]
        return sum(K[i][i] - K[i][j] - K[i][k] + K[j][k] for j in S for k in S) / len(S) ** 2

    return [[distance(i, c) for c in range(clusters)] for i in range(len(K))]


def distances_from_features(K, labels, clusters):
    values, vectors = np.linalg.eigh(K)
    phi = vectors * np.sqrt(np.abs(values))
    means = np.array([phi[labels == c].mean(axis=0) for c in range(clusters)])
    return ((phi[:, None] - means) ** 2).sum(axis=2)


def spectrum_by_pairs(s, t, p):
    starts = product(range(len(s) - p + 1), range(len(t) - p + 1))
    return sum(s[i : i + p] == t[j : j + p] for i, j in starts)


def spectrum_by_every_run(s, t, p):
    runs = ["".join(run) for run in product(set(s), repeat=p)]
    phi = [[sum(u.startswith(run, i) for i in range(len(u))) for run in runs] for u in (s, t)]
    return np.dot(*np.array(phi, float))


def promoters_normalised(train, y, test):
    return course_lib.SVM(10, kernels.Spectrum(4, normalise=True)).fit(train, y).predict(test)


def promoters_by_counts(train, y, test):
    counter = CountVectorizer(analyzer="char", ngram_range=(4, 4)).fit(train)
    return list(
        SVC(kernel="linear").fit(counter.transform(train), y).predict(counter.transform(test))
    )


def folds_as_sets(families):
    rows = set(range(len(families)))
    held = [{row for row in rows if families[row] == family} for family in set(families)]
    return [[rows - part, part] for part in reversed(held)]


def tube_by_two_sides(K, t, C, epsilon, eta, steps):
    path = [np.zeros(len(t))]
    while len(path) <= steps:
        f = K @ path[-1]
        path.append(path[-1] - eta * (path[-1] - C * (t > f + epsilon) + C * (t < f - epsilon)))
    return path


RIGHT = {
    "family_folds": [
        folds_as_sets,
        lambda families: list(LeaveOneGroupOut().split(families, groups=families)),
    ],
    "k_means_stops": ["e b h a f i c k", list("cabehfik")],
    "train_in_tube": [tube_by_two_sides],
    "tube_loss": [
        lambda t, f, e: [max(a - b - e, b - a - e, 0) for a, b in zip(t, f)],
        lambda t, f, e: np.abs(t - np.clip(t, f - e, f + e)),
    ],
    "centre_gram": [centre_in_place, centre_by_projection],
    "principal_coordinates": [
        coordinates_by_svd,
        coordinates_by_eig,
        lambda K, count: KernelPCA(count, kernel="precomputed").fit_transform(K),
    ],
    "cluster_distances": [distances_in_loops, distances_from_features],
    "most_outside": [25, "25.0"],
    "spectrum_kernel": [spectrum_by_pairs, spectrum_by_every_run],
    "point_set_kernel": [
        lambda A, B, s: np.mean(
            [math.exp(-(math.dist(a, b) ** 2) / 2 / s**2) for a in A for b in B]
        ),
        lambda A, B, s: kernels.PointSet(course_lib.RBF(s))([B], [A])[0, 0],
    ],
    "shared_subtrees": [2 * 2 + 1 * 2 + 1 * 2, "8"],
    "shared_neighbourhoods": [2 * 3 + 1 + 3, "10"],
    "find_promoters": [promoters_normalised, promoters_by_counts],
}
