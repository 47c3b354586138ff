id: ch11-C5
kind: derivation
title: No variance is negative
level: C
points: 3
tags: [eigenvalues, covariance, proof]
prompt: |
  Up to a positive factor, a covariance matrix is $X^T X$ for a centred $m \times n$ data matrix $X$.
  Suppose that $X^T X v = \lambda v$ with $v \ne 0$. Show that $\lambda \ge 0$, one step a line.
hints:
  - Multiply both sides on the left by $v^T$.
  - $v^T X^T X v$ is the squared length of a vector.
explanation: |
  $\lambda v^T v = v^T X^T X v = \|Xv\|^2 \ge 0$. Since $v \ne 0$, $v^T v$ is positive, so $\lambda \ge 0$.
symbols:
  X: {shape: [m, n]}
  v: {shape: [n]}
assume: [X^T X v = lambda v, v != 0]
goal: lambda >= 0
