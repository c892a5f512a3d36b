"""The package's own methods. Their trainers need scikit-learn, so only `fit` imports them."""

from summarizer.pipeline.methods import METHODS, Method
from summarizer.scoring.concepts import ConceptNetworks
from summarizer.scoring.svm import ConvergingSvm, OneClassSvm

METHODS.built_in |= {
    method.name: method
    for method in (
        Method("concepts", ConceptNetworks, "summarizer.learning.concepts:train_concepts"),
        Method("mapping-convergence", ConvergingSvm, "summarizer.learning.svm:train_svm"),
        Method("one-class", OneClassSvm, "summarizer.learning.svm:train_svm"),
    )
}
