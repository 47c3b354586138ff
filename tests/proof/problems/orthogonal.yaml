id: orthogonal
kind: derivation
title: Eigenvectors of a symmetric matrix are orthogonal
points: 4
prompt: |
  $A$ is symmetric, $Au = \lambda u$, $Av = \mu v$ and $\lambda \ne \mu$. Work out $u^T A v$ in two ways,
  compare them, and show that $u^T v = 0$.
start: A u = lambda u
goal: u^T v = 0
symbols:
  A: {shape: [n, n], domain: symmetric, aliases: [S]}
  u: {shape: [n]}
  v: {shape: [n]}
  lambda: {}
  mu: {}
  Q: {shape: [n, n]}
  d: {shape: [n]}
situations:
  - name: any vectors
  - name: eigenvectors
    let:
      Q: orthogonal
      d: descending
      A: Q^T diag(d) Q
      u: 2 Q_1
      v: 3 Q_n
      lambda: d_1
      mu: d_n
milestones:
  - name: A acting on v
    shows: [u^T A v = mu u^T v]
  - name: A acting on u
    after: []
    shows: [u^T A v = lambda u^T v]
  - name: The two compared
    after: [A acting on v, A acting on u]
    anywhere: [(lambda - mu) u^T v = 0]
  - name: The conclusion
    shows: [u^T v = 0]
    says: [orthogonal|perpendicular]
