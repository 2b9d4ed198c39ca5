"""Writes expected.json: other programs' results on the Kernels view's example files.

Run it from the repository's root. It needs scikit-learn, and R with ape, kernlab and phangorn.
"""

import csv
import io
import json
import subprocess

import numpy as np
import scipy.linalg
import sklearn
from sklearn.decomposition import KernelPCA
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.preprocessing import KernelCenterer, scale
from sklearn.svm import SVC

EXAMPLES = "web/src/kernels/examples"
SETUP = f"""
suppressMessages({{library(kernlab); library(phangorn)}})
tree <- read.tree("{EXAMPLES}/species.nwk")
trees <- read.tree(gzfile("{EXAMPLES}/posterior.nwk.gz"))[c(1, 61, 121, 181, 241)]
"""


def run_r(code: str) -> str:
    return subprocess.check_output(["Rscript", "-"], input=SETUP + code, text=True)


def from_r(expression: str) -> np.ndarray:
    text = run_r(f"write.table(as.matrix({expression}), row.names = FALSE, col.names = FALSE)")
    return np.loadtxt(io.StringIO(text))


def rounded(values: np.ndarray) -> list[float]:
    return [float(f"{value:.10g}") for value in np.ravel(values)]


def top_correlations(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    a, b = (KernelCenterer().fit_transform(kernel) for kernel in (first, second))
    ridged = [kernel + 0.01 * np.trace(kernel) * np.eye(len(kernel)) for kernel in (a, b)]
    left = np.block([[0 * a, a @ b], [b @ a, 0 * a]])
    right = scipy.linalg.block_diag(*(kernel @ kernel for kernel in ridged))
    return scipy.linalg.eigvalsh(left, right)[::-1][:3]


with open(f"{EXAMPLES}/traits.csv", encoding="utf-8") as file:
    rows = list(csv.DictReader(file))
diet = np.array([row["diet"] for row in rows])
known = diet != ""
covariance = from_r("vcv(tree)")
traits = scale([[float(row["body_size"]), float(row["noise"])] for row in rows])
gaussian = rbf_kernel(traits, gamma=1 / (2 * 1.5**2))
trait_pca = KernelPCA(3, kernel="precomputed").fit(gaussian)

training = covariance[known][:, known]
unit = covariance / (training.diagonal().mean() - training.mean())
training, unlabelled = unit[known][:, known], unit[~known][:, known]
several = SVC(kernel="precomputed", C=10, tol=1e-8)
two = SVC(kernel="precomputed", C=2, tol=1e-8, class_weight="balanced")
r_versions = 'for (p in c("ape", "kernlab", "phangorn")) cat("", p, format(packageVersion(p)))'

expected = {
    "madeWith": f"scikit-learn {sklearn.__version__}{run_r(r_versions)}",
    "tipEigenvalues": rounded(120 * from_r("eig(kpca(as.kernelMatrix(vcv(tree)), features = 5))")),
    "traitEigenvalues": rounded(trait_pca.eigenvalues_),
    "traitScoreSizes": rounded(abs(trait_pca.transform(gaussian)[:10, 1])),
    "correlations": rounded(top_correlations(covariance, gaussian)),
    "predicted": list(several.fit(training, diet[known]).predict(unlabelled)),
    "leftOut": list(cross_val_predict(several, training, diet[known], cv=LeaveOneOut())),
    "decisions": rounded(two.fit(training, diet[known] == "fruit").decision_function(unlabelled)),
    "robinsonFoulds": rounded(from_r("RF.dist(unroot(trees))")),
    "branchScore": rounded(from_r("KF.dist(unroot(trees))")),
    "path": rounded(from_r("path.dist(unroot(trees))")),
    "weightedPath": rounded(from_r("path.dist(unroot(trees), use.weight = TRUE)")),
}
with open("tests/data/kernels/expected.json", "w", encoding="utf-8") as file:
    json.dump(expected, file)
