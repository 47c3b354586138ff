id: orthogonal
kind: derivation
title: Eigenvectors of a symmetric matrix are orthogonal
points: 4
prompt: $A$ is symmetric, $Au = \lambda u$, $Av = \mu v$ and $\lambda \ne \mu$. Show that $u^T v = 0$.
symbols:
  A: {shape: [n, n], domain: symmetric}
  u: {shape: [n]}
  v: {shape: [n]}
assume: [A u = lambda u, A v = mu v, lambda != mu]
goal: u^T v = 0
