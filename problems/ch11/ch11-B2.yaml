id: ch11-B2
kind: text
title: Why centre the data
level: B
points: 2
tags: [pca, centring]
prompt: |
  Why do we centre the data before PCA? What does the first principal component pick up if we do not?
rubric:
  - name: Why we centre
    claim: Covariance measures spread about the mean.
    phrasings:
      - Variance is measured as deviation from the average.
      - PCA is about how the data varies around its centre.
    nudge: Look at the definition of covariance. What is each value compared with?
  - name: What PC1 picks up otherwise
    claim: Without centring, the first component points toward the mean of the data.
    phrasings:
      - If the data is not centred, PC1 picks up the mean.
      - Otherwise the first component points from the origin to where the data is located.
      - The first component captures the offset of the data from the origin.
    misconceptions:
      - claim: PC1 picks up the feature with the largest scale or units.
        feedback: That is what standardising guards against. Centring changes no feature's scale.
    nudge: Picture a small cloud far from the origin. Which line through the origin fits it best?
hints:
  - Compare $X^T X / n$ with $X_c^T X_c / n$. From which point does each measure distance?
  - Write $X^T X / n$ in terms of $\Sigma$ and the mean $\mu$, then let $\mu$ grow.
explanation: |
  Covariance is spread about the mean, so it is built from $X_c$, the data less its column means.
  Uncentred data gives $X^T X / n = \Sigma + \mu\mu^T$ instead. When the mean is far from the origin the
  second term dominates, and PC1 points at the mean, whichever way the cloud is stretched.
