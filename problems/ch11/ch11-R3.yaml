id: ch11-R3
kind: text
title: Recall why components are orthogonal
level: B
tags: [recall, pca, symmetry]
prompt: |
  From memory, in a sentence: which property of the covariance matrix makes the principal components orthogonal?
rubric:
  - name: The property
    claim: The covariance matrix is symmetric.
    phrasings:
      - The matrix equals its own transpose.
      - The property is the symmetry of the matrix.
    terms: [self-adjoint, Hermitian]
    misconceptions:
      - claim: The data is distributed symmetrically.
        feedback: The components are orthogonal for any data, however lopsided. Look at the matrix itself.
      - claim: The matrix is skew-symmetric.
        feedback: Swapping two features does not change the sign of their covariance.
    examples:
      - answer: The covariance matrix is square.
        met: false
    nudge: Compare the covariance of x with y and that of y with x.
hints:
  - The components are eigenvectors, and those of most matrices are not orthogonal. What is special here?
  - Take the transpose of $X_c^T X_c$.
explanation: |
  The covariance matrix is symmetric: $\Sigma^T = \Sigma$. The components are its eigenvectors, and a real symmetric
  matrix has orthogonal eigenvectors for different eigenvalues. Where eigenvalues tie, orthogonal ones can be chosen.
