"""FastICA, the best method in Saelens et al. 2018 (Nature Communications 9:1090)."""

import numpy as np
import pandas as pd


def loadings(table: pd.DataFrame, components: int) -> pd.DataFrame:
    """Each gene's z in each independent component. A module is the genes whose |z| is above a cut-off."""
    from sklearn.decomposition import FastICA

    scaled = table.sub(table.mean(axis=1), axis=0).div(table.std(axis=1), axis=0).fillna(0)
    sources = FastICA(components, random_state=0, whiten="unit-variance").fit_transform(scaled.to_numpy(np.float32))
    return pd.DataFrame(sources / sources.std(axis=0), table.index)
